from random import Random

import pytest

from benchmarks.seating import quality, season
from leagues.seating.draw import _pair_costs, draw
from leagues.seating.history import History
from leagues.seating.pools import Player, propose, propose_final
from leagues.seating.sizes import table_sizes


@pytest.mark.parametrize(
    ("players", "sizes"),
    [(1, []), (2, [2]), (5, [5]), (6, [3, 3]), (7, [4, 3]), (9, [3, 3, 3]), (13, [4, 3, 3, 3])],
)
def test_awkward_counts_at_tables_of_four(players, sizes):
    assert table_sizes(players, 4) == sizes


@pytest.mark.parametrize("size", range(2, 10))
def test_nobody_sits_out_and_tables_differ_by_at_most_one(size):
    for count in range(2, 40):
        tables = draw(range(count), History(size), Random(count))
        assert sorted(player for table in tables for player in table) == list(range(count))
        lengths = [len(table) for table in tables]
        assert max(2, max(lengths) - 1) <= min(lengths)


@pytest.mark.parametrize("members", [16, 20, 24, 28, 32])
def test_with_everyone_present_no_pair_repeats_in_five_nights(members):
    for seed in range(5):
        rng, history = Random(seed), History(4)
        ids = rng.sample(range(1000), members)
        for _ in range(5):
            history.add(draw(rng.sample(ids, members), history, rng))
        assert set(history.meetings.values()) == {1}


@pytest.mark.parametrize("seed", range(2))
def test_a_season_with_absences_mixes_well(seed):
    most_meetings, pairs_met, short_table_spread = quality(season(24, 12, 0.15, seed)[0], 24)
    assert most_meetings <= 2
    assert pairs_met >= 0.94
    assert short_table_spread <= 2


def people(room, online=0, accounts=True):
    return [Player(n, f"P{n}", n >= room, accounts or n >= room) for n in range(room + online)]


def test_online_players_sit_with_each_other():
    assert propose(people(8, 3), 4).summary == "2 tables of 4 in the room, 1 table of 3 online"


def test_one_online_player_is_joined_from_phones_in_the_room():
    proposal = propose(people(6, 1), 4)
    assert proposal.summary == "1 table of 4 in the room, 1 table of 3 online"
    assert "P0 and P1 will join them" in proposal.notes[0]


def test_one_online_player_joins_by_video_if_nobody_else_has_an_account():
    proposal = propose(people(3, 1, accounts=False), 4)
    assert proposal.summary == "1 table of 4 in the room"
    assert "video call" in proposal.notes[0]


def test_one_player_in_the_room_goes_online_if_they_can():
    assert propose(people(1, 3), 4).summary == "1 table of 4 online"
    assert "needs an account" in propose(people(1, 3, accounts=False), 4).notes[0]


def test_five_share_a_table_and_are_told_why():
    assert "5 share a table" in propose(people(5), 4).notes[0]


@pytest.mark.parametrize(("top", "pools"), [(4, [4, 4]), (2, [8]), (7, [8])])
def test_divisions_play_apart_where_counts_allow(top, pools):
    players = [Player(n, "P", division=n >= top) for n in range(8)]
    assert [len(pool.players) for pool in propose(players, 4).pools] == pools


def test_a_final_is_one_table_and_online_only_if_all_can_be():
    assert propose_final(people(5, 1)).summary == "1 table of 6 online"
    assert propose_final(people(5, 1, accounts=False)).summary == "1 table of 6 in the room"


def test_a_full_club_is_drawn_with_no_repeat_and_without_weighing_every_pair():
    rng, history = Random(0), History(4)
    for _ in range(3):
        history.add(draw(range(2000), history, rng))
    assert set(history.meetings.values()) == {1}
    assert sum(map(len, _pair_costs(range(2000), history, ()))) == 2 * len(history.meetings)
