import pytest

from games import engine
from games.engine import KNOCK, PILE, STAND, STOCK, Ending, IllegalMove, Malformed, Rules, discard
from tests.games.stacking import dealt, idle, lives_lost, play

HANDS = ("9C 8C KD", "9H 7H 2S", "QD JD 4D")  # 17, 16, 24
FULL_STOCK = 42


def legal(game):
    return set(engine.legal_actions(game, game.to_play))


def test_cards_go_one_at_a_time_from_the_dealers_left_then_one_is_turned_up():
    game = engine.deal(engine.new_game(Rules(), 3), engine.full_deck(), dealer=0)
    assert game.round.hands == (("4C", "7C", "TC"), ("2C", "5C", "8C"), ("3C", "6C", "9C"))
    assert game.round.pile == ("JC",)
    assert game.round.stock == engine.full_deck()[10:]


def test_play_starts_left_of_the_dealer_and_goes_clockwise():
    game = idle(dealt(*HANDS, dealer=1), 4)
    assert [turn.seat for turn in game.round.turns] == [2, 0, 1, 2]


@pytest.mark.parametrize(("source", "card"), [("stock", "AC"), ("pile", "5C")])
def test_a_turn_takes_a_top_card_and_discards_onto_the_pile(source, card):
    game = play(dealt(*HANDS, upcard="5C", stock="AC"), f"{source} KD")
    assert game.round.hands[0] == ("9C", "8C", card)
    assert (game.round.pile[-1], game.to_play) == ("KD", 1)


def test_a_move_out_of_turn_is_refused():
    with pytest.raises(IllegalMove, match="not your turn"):
        engine.play(dealt(*HANDS), 1, STOCK)


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        (["discard KD"], "Draw a card before"),
        (["stock QD"], "do not hold"),
        (["stock", "pile"], "drawn already"),
        (["stock", "knock"], "drawn already"),
        (["stand"], "only on your last turn"),
        (["knock", "knock"], "knocked already"),
        (["pile 5C"], "cannot go straight back"),
        (["knock", "stand", "stand", "stock"], "round is over"),
    ],
)
def test_an_illegal_move_names_its_rule(moves, rule):
    with pytest.raises(IllegalMove, match=rule):
        play(dealt(*HANDS, upcard="5C"), *moves)


def test_nothing_is_played_or_seen_before_the_deal():
    game = engine.new_game(Rules(), 2)
    with pytest.raises(IllegalMove, match="not been dealt"):
        engine.play(game, 0, STOCK)
    with pytest.raises(IllegalMove, match="not been dealt"):
        engine.view_for(game, 0)


def test_a_knock_is_allowed_on_the_first_turn():
    assert legal(dealt(*HANDS)) == {STOCK, PILE, KNOCK}


def test_after_a_knock_the_others_draw_or_stand():
    assert legal(play(dealt(*HANDS), "knock")) == {STOCK, PILE, STAND}


def test_after_a_knock_every_other_player_has_one_turn():
    game = play(idle(dealt(*HANDS), 1), "knock", "stand")
    assert game.to_play == 0
    assert idle(game, 1).round.showdown.ending is Ending.KNOCK


def test_a_card_from_the_stock_may_be_thrown_at_once():
    assert play(dealt(*HANDS, stock="AS"), "stock AS").round.pile[-1] == "AS"


def test_31_counts_only_after_the_discard():
    game = play(dealt("AS KS 2D", "9H 7H 2S", stock="QS"), "stock")
    assert game.round.showdown is None
    assert play(game, "discard 2D").round.showdown.ending is Ending.THIRTY_ONE
    assert play(game, "discard AS").round.showdown is None


def test_drawing_from_an_empty_stock_shuffles_the_pile_under_its_top_card():
    game = idle(dealt(*HANDS), FULL_STOCK)
    *under, top = game.round.pile
    assert game.round.stock == ()
    after = engine.play(game, 0, STOCK, under[::-1]).round
    assert (after.hands[0][-1], *after.stock) == tuple(under[::-1])
    assert after.pile == (top,)


def test_an_empty_stock_stays_empty_until_someone_draws_from_it():
    assert play(idle(dealt(*HANDS), FULL_STOCK), "pile KD").round.stock == ()


def test_a_new_stock_must_be_exactly_those_cards():
    game = idle(dealt(*HANDS), FULL_STOCK)
    for wrong in ((), game.round.pile, game.round.pile[1:]):
        with pytest.raises(Malformed, match="exactly the pile"):
            engine.play(game, 0, STOCK, wrong)


def test_after_200_turns_the_hands_are_shown_and_no_one_is_the_knocker():
    game = idle(dealt(*HANDS), 199)
    assert game.round.showdown is None
    game = idle(game, 1)
    assert (game.round.showdown.ending, lives_lost(game)) == (Ending.TURN_LIMIT, [0, 1, 0])


def test_a_knock_on_the_200th_turn_still_gives_the_others_their_turn():
    game = play(idle(dealt(*HANDS), 199), "knock", "stand", "stand")
    assert (game.round.showdown.ending, lives_lost(game)) == (Ending.KNOCK, [0, 2, 0])


def test_with_two_decks_the_pile_card_may_go_back_if_its_twin_was_in_hand():
    assert discard("KD") in legal(play(dealt(*HANDS, upcard="KD", decks=2), "pile"))
    assert discard("5C") not in legal(play(dealt(*HANDS, upcard="5C", decks=2), "pile"))


def test_throwing_one_twin_keeps_the_other():
    game = play(dealt(*HANDS, upcard="KD", decks=2), "pile KD")
    assert game.round.hands[0] == ("9C", "8C", "KD")
