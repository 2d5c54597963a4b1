"""The scoring rules, each worked by hand."""

import csv
from fractions import Fraction
from pathlib import Path

import pytest

from leagues.scoring.points import points_for, show
from leagues.scoring.standings import Score, System, standings

SAMPLES = Path(__file__).parents[2] / "samples" / "leagues"


def table_of(*games, adjustments=None, **system):
    """A game is its players in finishing order, or their places by name. Rows come by name."""
    games = [g if isinstance(g, dict) else {n: at for at, n in enumerate(g, 1)} for g in games]
    ids = {name: at for at, name in enumerate(dict.fromkeys(n for game in games for n in game))}
    scores = [
        Score(ids[name], number, number, points, game[name])
        for number, game in enumerate(games)
        for name, points in zip(game, points_for(list(game.values()), {}), strict=True)
    ]
    adjusted = {ids[name]: Fraction(points) for name, points in (adjustments or {}).items()}
    rows = standings({at: name for name, at in ids.items()}, scores, adjusted, System(**system))
    return {row.name: row for row in rows}


def ranks(rows):
    return [(row.rank, name) for name, row in rows.items()]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2, 3, 4], (12, 8, 4, 0)),
        ([1, 2, 3], (12, 6, 0)),
        ([1, 2, 3, 4, 5], (12, 9, 6, 3, 0)),
        ([1, 2, 2, 4], (12, 6, 6, 0)),
        ([3, 2, 1, 2], (0, 6, 12, 6)),
        ([1, 1], (6, 6)),
    ],
)
def test_a_game_is_worth_twelve_times_the_share_of_opponents_beaten(places, points):
    assert points_for(places, {}) == points


@pytest.mark.parametrize("size", range(2, 13))
def test_the_mean_is_exactly_six_at_every_size(size):
    assert sum(points_for(range(1, size + 1), {})) == 6 * size


def test_a_ladder_is_shared_by_ties_and_applies_only_to_its_size():
    ladders = {4: tuple(map(Fraction, (5, 3, 2, 1)))}
    assert points_for([1, 1, 1, 4], ladders) == (*[Fraction(10, 3)] * 3, 1)
    assert points_for([1, 2, 3], ladders) == (12, 6, 0)


@pytest.mark.parametrize(
    ("points", "shown"),
    [("10/3", "3.33"), ("1/8", "0.13"), ("24/5", "4.8"), ("100", "100"), ("-1/1000", "0")],
)
def test_points_show_at_most_two_decimals_with_a_half_rounded_up(points, shown):
    assert show(Fraction(points)) == shown


def test_only_the_best_games_count_but_all_are_played_won_and_in_the_mean():
    row = table_of("AB", "BA", "AB", "BAC", best=1)["A"]
    assert (row.points, row.played, row.wins, row.mean) == (12, 4, 2, Fraction(30, 4))
    assert row.dropped == {1, 2, 3}


def test_an_adjustment_is_added_after_the_best_are_picked():
    assert table_of("AB", "AB", best=1, adjustments={"A": -5})["A"].points == 7


def test_a_shared_first_is_a_win():
    assert [row.wins for row in table_of({"A": 1, "B": 1, "C": 3}).values()] == [1, 1, 0]


def test_games_won_split_a_tie_first():
    rows = table_of("BAC", "CAB")
    assert ranks(rows) == [(1, "B"), (1, "C"), (3, "A")]
    assert (rows["A"].decided_by, sorted(rows["A"].figures.values())) == ("wins", [0, 1, 1])


def test_mean_points_split_those_level_on_wins():
    rows = table_of("AC", "BA")
    assert ranks(rows) == [(1, "B"), (2, "A"), (3, "C")]
    assert rows["B"].decided_by == "mean"


def test_those_still_level_share_a_rank_and_are_listed_by_name():
    rows = table_of({"Win": 1, "Zed": 2, "élise": 2, "Al": 4})
    assert ranks(rows) == [(1, "Win"), (2, "élise"), (2, "Zed"), (4, "Al")]


def test_head_to_head_counts_only_games_among_the_tied():
    rows = table_of("BA", "AC", tie_breaks=["head_to_head"])
    assert ranks(rows) == [(1, "B"), (2, "A"), (3, "C")]
    assert rows["B"].figures[rows["B"].member] == 1


def test_stronger_opponents_win_a_tie():
    # A beat C, whose mean is 0. B beat D, whose mean is 3.
    rows = table_of("AC", "BD", {"D": 1, "E": 1}, tie_breaks=["opponents"])
    assert ranks(rows)[:2] == [(1, "B"), (2, "A")]


def test_tie_breaks_apply_in_the_order_given():
    games = "AB", "BC", "DA", "EA"  # A beat B, but has the lower mean
    by_meeting = table_of(*games, adjustments={"D": 1, "E": 1}, tie_breaks=["head_to_head", "mean"])
    by_mean = table_of(*games, adjustments={"D": 1, "E": 1}, tie_breaks=["mean", "head_to_head"])
    assert (by_meeting["A"].rank, by_mean["A"].rank) == (3, 4)


def test_those_short_of_the_minimum_come_after_the_rest():
    assert ranks(table_of("AB", "CB", minimum_games=2)) == [(1, "B"), (2, "A"), (2, "C")]


def test_the_sample_season_gives_the_sample_standings():
    def read(name):
        return list(csv.reader((SAMPLES / name).read_text(encoding="utf-8").splitlines()))[1:]

    games = {}
    for date, table, player, place in read("results.csv"):
        games.setdefault((date, table), {})[player] = int(place)
    assert [
        [str(row.rank), name, show(row.points), str(row.played), str(row.wins)]
        for name, row in table_of(*games.values(), best=4).items()
    ] == read("standings-best-4.csv")
