from games.stats import figures
from games.stats.tally import Tally


def test_par_weighs_each_game_by_its_table_size():
    tally = Tally()
    for size, place in [(2, 1), (4, 1), (4, 3), (10, 1)]:
        tally.add_game(size, place, [])
    assert (tally.games, tally.wins, tally.par) == (4, 3, 1 / 2 + 2 / 4 + 1 / 10)
    assert (tally.mean_place, tally.par_place) == (6 / 4, (1.5 + 2.5 + 2.5 + 5.5) / 4)
    assert (tally.streak, tally.best_streak) == (1, 2)
    assert figures.wins_by_size(tally) == [
        ("2 players", 1, 1, 50),
        ("4 players", 1, 2, 25),
        ("10 players", 1, 1, 10),
    ]


def test_knocks_are_gathered_into_bands_of_value():
    tally = Tally(
        knocks_by_value={"17": 1, "18": 2, "20": 1, "30": 4},
        held_by_value={"17": 0, "18": 1, "20": 1, "30": 4},
    )
    rows = [(row.label, row.whole, row.percent) for row in figures.knocks_by_value(tally)]
    assert rows == [("Under 18", 1, 0), ("18 to 20", 3, 67), ("29 or more", 4, 100)]
