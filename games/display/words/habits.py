"""A habit in plain words."""

from games.review.habits import Habit, Insight, Trend

SEATS = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine"], 2))
# Anywhere; at one size of table; and the evidence.
SENTENCES = {
    Habit.KNOCKS_EARLY: (
        "You knock too early",
        "You knock too early at {seats} seats",
        "{slips} of your last {chances} knocks.",
    ),
    Habit.KNOCKS_LATE: (
        "You wait too long to knock",
        "You wait too long to knock at {seats} seats",
        "{slips} of the last {chances} times that a knock was best.",
    ),
    Habit.GRABS: (
        "You take from the pile too readily",
        "You take from the pile too readily at {seats} seats",
        "{slips} of the last {chances} cards that you took.",
    ),
    Habit.OVERLOOKS: (
        "You pass over good cards on the pile",
        "You pass over good cards on the pile at {seats} seats",
        "{slips} of the last {chances} that were worth taking.",
    ),
    Habit.THROWS_POINTS: (
        "You throw away points",
        "You throw away points at {seats} seats",
        "{slips} of your last {chances} discards.",
    ),
    Habit.THROWS_BADLY: (
        "You keep your points but throw the wrong card",
        "You keep your points but throw the wrong card at {seats} seats",
        "{slips} of your last {chances} discards.",
    ),
    Habit.LAST_TURN: (
        "You waste your last turn after a knock",
        "You waste your last turn after a knock at {seats} seats",
        "{slips} of your latest {chances} last turns.",
    ),
}
TRENDS = {
    Trend.BETTER: "Getting better: {now} lately, against {before} before.",
    Trend.WORSE: "Getting worse: {now} lately, against {before} before.",
    Trend.UNCLEAR: "No clear change yet: {now} lately, against {before} before.",
}


def headline(insight: Insight) -> str:
    anywhere, at_one_size, _ = SENTENCES[insight.habit]
    if insight.seats is None:
        return anywhere
    return at_one_size.format(seats=SEATS.get(insight.seats, insight.seats))


def evidence(insight: Insight) -> str:
    return SENTENCES[insight.habit][2].format(**insight.total._asdict())


def trend(insight: Insight) -> str:
    if not (insight.lately.chances and insight.earlier.chances):
        return "It is too soon to see a trend."
    now, before = (f"{each.slips} in {each.chances}" for each in (insight.lately, insight.earlier))
    return TRENDS[insight.trend].format(now=now, before=before)
