"""Where higher layers join in, from their `AppConfig.ready`, without being imported here."""

from typing import NamedTuple

from django.dispatch import Signal


class Title(NamedTuple):
    words: str
    link: str


# Return a Title if the game's event is yours, and otherwise None. Arguments: game, and
# viewer (a user or a visitor, if one is known). The link is blank for a viewer who cannot open it.
title_wanted = Signal()

# After the commit of any change to a game. Arguments: table, seating (true if it was still a
# waiting room when the change began), and reseated (true if that room also closed, was dealt, or
# changed its host or who has or may take a seat, as by a block).
table_changed = Signal()

# Inside the transaction that opens a rematch. Arguments: game, and user_ids (those whom its host
# has kept seats for).
rematch_opened = Signal()

# Inside the transaction that ends a game, so an error undoes the ending. Arguments: table.
game_finished = Signal()

# Return a Title if the game was played at a group's standing table, with the table's own link for
# a viewer who is in the group. Otherwise None. Arguments: game, and viewer if one is known.
group_wanted = Signal()

# Return the game that Play again leads to, with the player seated, or None for a plain rematch.
# It may raise a Refusal. Arguments: game (finished), and user (who played in it).
next_table_wanted = Signal()

# Return a person's friends, as a query of users. Arguments: user_id.
friends_wanted = Signal()

# When `demo` has made its players and games. Arguments: players (the login first), rng.
demo_filled = Signal()

# Every few seconds, from the clock, for other apps' deadlines. Several workers may each send it.
clock_tick = Signal()
