from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.seating import draw as league
from leagues.seating import swiss
from leagues.seating.cup import Cut, Finish, best_first, spread
from leagues.seating.history import History
from leagues.seating.sizes import fewest_at_a_table, table_sizes

quick = settings(max_examples=30, derandomize=True, deadline=None)


@pytest.mark.parametrize("size", range(2, 10))
def test_every_cup_narrows_to_one_table(size):
    for top in range(1, size):
        for players in range(3, 257):
            plan = Cut(size, top).plan(players)
            assert sum(plan[0].sizes) == players
            assert len(plan[-1].sizes) == 1
            assert 2 <= plan[-1].sizes[0] <= max(size + 1, 5)
            for stage, following in pairwise(plan):
                assert min(stage.sizes) >= fewest_at_a_table(size)
                assert sum(following.sizes) == stage.through + stage.runners_up
                assert sum(following.sizes) <= sum(stage.sizes) - len(stage.sizes)
                assert stage.runners_up <= len(stage.sizes)
                if stage.runners_up:
                    assert set(following.sizes) in ({size}, {3})


@pytest.mark.parametrize(
    ("players", "top", "field"),
    [(3, 2, [3]), (5, 2, [5]), (9, 2, [9, 6, 4]), (12, 1, [12, 4]), (12, 2, [12, 8, 4])],
)
def test_runners_up_fill_tables_of_four_where_they_can(players, top, field):
    assert [sum(stage.sizes) for stage in Cut(4, top).plan(players)] == field


def test_a_tie_at_the_cut_goes_to_the_better_seed():
    table = [Finish(1, 1), Finish(2, 2), Finish(3, 2), Finish(4, 4)]
    assert Cut(4, 2).split(table, 4, {1: 9, 2: 7, 3: 5, 4: 1}) == ([1, 3], Finish(2, 2))


def test_runners_up_go_by_this_game_then_earlier_ones_then_seed():
    four, six = Fraction(4), Fraction(6)
    thirds = [Finish(1, 3, four), Finish(2, 3, four), Finish(3, 3, four, six), Finish(4, 3, six)]
    assert best_first(thirds, {1: 2, 2: 1, 3: 3, 4: 4}) == [4, 3, 2, 1]


@quick
@given(st.integers(3, 256), st.integers(2, 9), st.integers(1, 8))
def test_the_best_seeds_meet_last_and_reach_the_final_if_they_play_to_form(players, size, top):
    cut, field, history = Cut(size, top), list(range(players)), History(size)
    seeds = dict(zip(field, field, strict=True))
    for stage in cut.plan(players)[:-1]:
        tables = spread(field, stage.sizes, history)
        assert sorted(each for table in tables for each in table) == field
        assert sorted(map(len, tables)) == sorted(stage.sizes)
        assert sorted(map(min, tables)) == field[: len(tables)]
        history.add(tables)
        splits = [cut.split([Finish(each, each) for each in at], len(at), seeds) for at in tables]
        best = best_first([next_one for _, next_one in splits if next_one], seeds)
        field = sorted([each for top, _ in splits for each in top] + best[: stage.runners_up])
    assert field[:2] == [0, 1]


def test_two_who_go_through_from_one_table_are_parted():
    history = History(4, spread(range(16), [4] * 4, History(4)))
    assert history.repeats(spread(range(8), [4, 4], history)) == 0


def a_swiss(players, rounds):
    """Yields each round's tables, with the points and the history that they were drawn on."""
    rng, history, points = Random(players), History(4), dict.fromkeys(range(players), Fraction())
    for _ in range(rounds):
        tables = swiss.draw_swiss(points, table_sizes(players, 4), history, rng)
        yield tables, points, history
        history.add(tables)
        for table in tables:
            for beaten, player in enumerate(rng.sample(table, len(table))):
                points[player] += Fraction(12 * beaten, len(table) - 1)


def test_a_swiss_seats_winners_with_winners():
    for at, (tables, points, _) in enumerate(a_swiss(16, 2)):
        if at:
            assert [{points[each] for each in table} for table in tables] == [{12}, {8}, {4}, {0}]


@pytest.mark.parametrize("players", [42, 256])
def test_a_swiss_is_near_in_points_with_no_repeats(players):
    for tables, points, history in a_swiss(players, 4):
        assert sorted(each for table in tables for each in table) == list(points)
        assert history.repeats(tables) == 0
        gaps = [abs(points[a] - points[b]) for at in tables for a, b in combinations(at, 2)]
        anyhow = [abs(points[a] - points[b]) for a, b in pairwise(points)]
        assert sum(gaps) / len(gaps) <= sum(anyhow) / len(anyhow) / 2


def test_a_swiss_shares_out_its_short_tables():
    *_, (_, _, history) = a_swiss(23, 5)
    assert sorted(history.short_tables.values()) == [1] * 15


@quick
@given(st.integers(6, 40), st.integers(2, 6), st.integers(2, 9), st.randoms(use_true_random=True))
def test_team_mates_are_as_far_apart_as_the_numbers_allow(players, size, team_size, rng):
    order = rng.sample(range(players + 3), players + 3)  # three of them are not here
    teams = [order[at : at + team_size] for at in range(0, players - 2, team_size)]
    sizes, history = table_sizes(players, size), History(size)
    points = {each: Fraction(order.index(each)) for each in range(players)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(league, "MOST_STEPS", 500)
        patch.setattr(swiss, "MOST_STEPS", 500)
        first = league.draw(range(players), history, rng, teams)
        history.add(first)
        second = swiss.draw_swiss(points, sizes, history, rng, teams)
    for tables in (first, second, spread(range(players), sizes, history, teams)):
        assert Counter(map(len, tables)) == Counter(sizes)
        for team in teams:
            at_each = [len(set(team) & set(table)) for table in tables]
            assert max(at_each) - min(at_each) <= 1
