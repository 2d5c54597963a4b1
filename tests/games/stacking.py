"""Positions written as text: "9C 8C KD" is a hand, "stock 7H" a turn."""

from collections import Counter

from games import engine
from games.engine import Action, Rules
from games.engine.record_parts import read_turn


def stacked_deck(*hands, upcard=None, stock="", dealer=None, decks=1):
    """A full deck, top first, that deals these hands, given in seat order.

    The last seat deals unless `dealer` says otherwise, so seat 0 starts. A seat that is out has
    the hand "" or None. `stock` is the top of the stock; cards not named follow in deck order.
    """
    dealer = len(hands) - 1 if dealer is None else dealer
    from_the_left = [hand.split() for hand in hands[dealer + 1 :] + hands[: dealer + 1] if hand]
    dealt_cards = [card for lap in zip(*from_the_left, strict=True) for card in lap]
    named = Counter([*dealt_cards, *([upcard] if upcard else []), *stock.split()])
    whole = Counter(engine.full_deck(decks))
    assert named <= whole, f"The deck does not hold {list(named - whole)} that often."
    rest = list((whole - named).elements())
    return (*dealt_cards, upcard or rest.pop(0), *stock.split(), *rest)


def dealt(*hands, upcard=None, stock="", dealer=None, start_lives=None, resigned=(), **rules):
    """A new game with these hands just dealt. Other keywords are house rules."""
    game = engine.new_game(Rules(**rules), len(hands), start_lives)
    dealer = len(hands) - 1 if dealer is None else dealer
    deck = stacked_deck(*hands, upcard=upcard, stock=stock, dealer=dealer, decks=game.rules.decks)
    return engine.deal(game, deck, dealer, resigned)


def dealt_again(game, *hands, **stacking):
    """The next round of a game, from whichever seat is due to deal."""
    dealer = engine.next_dealer(game)
    deck = stacked_deck(*hands, dealer=dealer, decks=game.rules.decks, **stacking)
    return engine.deal(game, deck, dealer)


def play(game, *moves):
    """Play whole turns ("stock 7H", "knock") or halves ("stock", "discard 7H") in order."""
    for move in moves:
        whole_turn = move.startswith(("stock ", "pile "))
        for action in read_turn(move) if whole_turn else [Action.parse(move)]:
            new_stock = engine.cards_to_restock(game, action)
            game = engine.play(game, game.round.to_play, action, new_stock)
    return game


def idle(game, turns):
    """Turns that change no hand: each draws from the stock and throws that card."""
    for _ in range(turns):
        game = play(game, "stock")
        game = play(game, f"discard {game.round.hands[game.to_play][-1]}")
    return game


def lives_lost(game):
    return list(game.round.showdown.lost)
