import pytest

from games.display.words.verdict import verdict, winners
from games.engine import view_for
from games.engine.rules import TURN_LIMIT
from tests.games.stacking import dealt, idle, play
from tests.games.tables import HIGH, LOW, MIDDLE

NAMES = ("Ann", "Ben", "Cat", "Dev", "Eve")
FOURS = (LOW, "2D 3H 4S", "2H 3S 4C", "2S 3C 4D")
SUDDEN_DEATH = {"lives": 1, "free_ride": False}
FAILED = "Ann knocked on 4 and had the lowest hand."
HELD = "4 was the lowest hand. Ann’s knock on 29 held."
AT_ONCE = "A 31 ends the round at once."


def told(game):
    return verdict(view_for(game, None), NAMES)


def test_there_is_no_verdict_before_the_showdown():
    assert told(dealt(HIGH, LOW)) is None


@pytest.mark.parametrize(
    ("hands", "rules", "headline", "reason"),
    [
        ((HIGH, LOW, MIDDLE), {}, "Ben loses a life", HELD),
        ((HIGH, *FOURS[:2]), {}, "Ben and Cat lose a life", HELD),
        ((HIGH, *FOURS[:3]), {}, "Ben, Cat and Dev lose a life", HELD),
        ((HIGH, *FOURS), {}, "4 players lose a life", HELD),
        ((HIGH, LOW), {"lives": 1}, "Ben loses a life", f"{HELD} Ben is on the free ride."),
        (
            (HIGH, *FOURS[:2]),
            SUDDEN_DEATH,
            "Ben and Cat lose a life",
            f"{HELD} Ben and Cat are out.",
        ),
        ((LOW, HIGH), {}, "Ann loses two lives", f"{FAILED} A failed knock costs double."),
        ((LOW, HIGH), {"failed_knock": 1}, "Ann loses a life", FAILED),
        (
            FOURS[:2],
            {},
            "Ben loses a life",
            "4 was the lowest hand. Ann had it too, but a knocker wins a tie.",
        ),
        (
            ("5C 5D 5H", LOW),
            {"trips": 30.5},
            "Ben loses a life",
            "4 was the lowest hand. Ann’s knock on 30½ held.",
        ),
    ],
)
def test_after_a_knock(hands, rules, headline, reason):
    game = play(dealt(*hands, **rules), "knock", *["stand"] * (len(hands) - 1))
    assert told(game) == (headline, reason)


@pytest.mark.parametrize(
    ("hands", "headline", "reason"),
    [
        (("AS KS QS", LOW), "Ann was dealt 31!", f"{AT_ONCE} Ben loses a life."),
        (("AS KS QS", *FOURS[:2]), "Ann was dealt 31!", f"{AT_ONCE} Ben and Cat each lose a life."),
        (("AS KS QS", *FOURS[:3]), "Ann was dealt 31!", f"{AT_ONCE} Everyone else loses a life."),
        (("AS KS QS", "AH KH QH"), "Ann and Ben were dealt 31!", "Nobody loses a life."),
    ],
)
def test_after_a_dealt_31(hands, headline, reason):
    assert told(dealt(*hands)) == (headline, reason)


def test_after_a_31_is_made():
    game = play(dealt(HIGH, LOW, upcard="AS"), "pile 9S")
    assert told(game) == ("Ann has 31!", f"{AT_ONCE} Ben loses a life.")


def test_after_the_stock_runs_out():
    game = idle(dealt(HIGH, LOW, empty_stock="showdown"), 45)
    assert told(game) == ("Ben loses a life", "The stock ran out. 4 was the lowest hand.")


def test_after_the_turn_limit():
    game = idle(dealt(HIGH, LOW), TURN_LIMIT)
    assert told(game).reason == "Nobody knocked in 200 turns. 4 was the lowest hand."


def test_when_the_losses_would_leave_nobody_in():
    game = idle(dealt(*FOURS[:2], empty_stock="showdown", **SUDDEN_DEATH), 45)
    assert told(game).headline == "Nobody loses a life"
    assert told(game).reason.endswith("That would leave nobody in the game, so it costs nothing.")


def test_someone_who_resigned_is_said_to_be_out():
    game = play(dealt(HIGH, LOW, MIDDLE, resigned=[2]), "knock", "stand", "stand")
    assert told(game).reason == f"{HELD} Cat is out."


def test_the_winner_is_named_and_a_tie_is_shared():
    assert winners((2, 1), NAMES) == "Ben wins"
    assert winners((1, 3, 1), NAMES) == "Ann and Cat share the win"
