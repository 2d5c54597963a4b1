from games.display.words import habits as words
from games.review.habits import Habit, Played, Trend, insights


def games(count, seats=4, **counts):
    return [Played(seats, counts)] * count


def test_nothing_is_said_of_few_games_few_slips_or_a_rare_slip():
    assert insights(games(4, knocks_early=(9, 9, 9))) == []
    assert insights(games(4, knocks_early=(1, 1, 1)) + games(9)) == []
    assert insights(games(10, throws_points=(40, 1, 0.2))) == []


def test_the_three_costliest_are_told_in_order():
    counts = {habit: (4, 1, at / 10) for at, habit in enumerate(Habit)}
    assert [each.habit for each in insights(games(10, **counts))] == list(Habit)[:-4:-1]


def test_a_table_size_is_named_only_if_the_habit_is_its_own():
    at_four = games(9, knocks_early=(4, 1, 0.3)) + games(1, knocks_early=(4, 0, 0))
    [found] = insights(at_four + games(10, seats=2, knocks_early=(4, 0, 0)))
    assert words.headline(found) == "You knock too early at four seats"
    assert words.evidence(found) == "9 of your last 40 knocks."
    for elsewhere in [], games(4, seats=2, knocks_early=(4, 1, 0.3)):
        assert insights(at_four + elsewhere)[0].seats is None


def test_a_trend_is_claimed_only_beyond_chance():
    bad, fair, good = (games(10, grabs=(5, slips, 0.2)) for slips in (3, 2, 0))
    trends = [insights(each)[0].trend for each in (bad + good, good + bad, bad + fair[:1] + bad)]
    assert trends == [Trend.BETTER, Trend.WORSE, Trend.UNCLEAR]
    assert words.trend(insights(bad + good)[0]) == (
        "Getting better: 0 in 50 lately, against 30 in 50 before."
    )
