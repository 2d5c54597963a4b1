from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from lobby.queue.pairing import FULL, NEAR, PATIENCE, Seeker, parties

ids = st.integers(1, 14)
crowds = st.lists(
    st.builds(Seeker, ids, st.integers(1000, 2000), st.integers(0, 3 * PATIENCE)),
    unique_by=lambda seeker: seeker.user_id,
)
blocks = st.sets(st.frozensets(ids, min_size=2, max_size=2), max_size=30)


def pair(one, other):
    return frozenset((one.user_id, other.user_id))


def tables(*people):
    """Each is (rating, seconds waited). Returns the ratings at each table."""
    seekers = [Seeker(number, *person) for number, person in enumerate(people)]
    return [sorted(seeker.rating for seeker in party) for party in parties(seekers, set())]


@given(crowds, blocks)
def test_nobody_sits_twice_or_alone_or_with_someone_blocked(crowd, apart):
    found = list(parties(crowd, apart))
    seated = [seeker for party in found for seeker in party]
    assert len(seated) == len(set(seated))
    assert set(seated) <= set(crowd)
    for party in found:
        assert 2 <= len(party) <= FULL
        assert not any(pair(*two) in apart for two in combinations(party, 2))


@given(crowds, blocks)
def test_a_short_or_uneven_table_is_made_only_after_a_wait(crowd, apart):
    for party in parties(crowd, apart):
        ratings, waits = [each.rating for each in party], [each.waited for each in party]
        assert len(party) == FULL or min(waits) >= PATIENCE
        assert max(ratings) - min(ratings) <= NEAR or max(waits) >= PATIENCE


@given(crowds, blocks)
def test_once_all_have_waited_no_two_who_could_play_are_left(crowd, apart):
    crowd = [seeker._replace(waited=seeker.waited + PATIENCE) for seeker in crowd]
    left = set(crowd).difference(*parties(crowd, apart))
    assert all(pair(*two) in apart for two in combinations(left, 2))


@given(crowds)
def test_whoever_has_waited_longest_gets_the_nearest_ratings(crowd):
    first = Seeker(0, 1500, 10 * PATIENCE)
    if len(crowd) >= FULL - 1:
        party = next(parties([*crowd, first], set()))
        gaps = [sorted(abs(each.rating - 1500) for each in some) for some in (party, crowd)]
        assert first in party
        assert gaps[0][1:] == gaps[1][: FULL - 1]


@given(crowds, blocks, st.randoms())
def test_the_order_in_which_they_are_read_does_not_matter(crowd, apart, rng):
    assert list(parties(crowd, apart)) == list(parties(rng.sample(crowd, len(crowd)), apart))


def test_eight_make_a_strong_table_and_a_weak_one():
    ratings = [1200, 1800, 1250, 1850, 1300, 1750, 1350, 1900]
    assert tables(*[(rating, 0) for rating in ratings]) == [
        [1200, 1250, 1300, 1350],
        [1750, 1800, 1850, 1900],
    ]


def test_two_wait_for_more_and_a_newcomer_renews_the_hope():
    assert tables((1500, 60), (1900, PATIENCE - 1)) == []
    assert tables((1500, 60), (1900, PATIENCE)) == [[1500, 1900]]
    assert tables((1500, 60), (1900, PATIENCE), (1400, 0)) == []
    assert tables((1500, 60), (1900, 30), (1400, PATIENCE)) == [[1400, 1500, 1900]]
