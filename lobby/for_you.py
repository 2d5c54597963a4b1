"""The parts of the home page that are one person's own. Its live lists are in `lists.py`."""

from typing import NamedTuple

from accounts.inbox import reading
from accounts.models import User
from games.history import listing
from games.learning import today
from leagues.groups.services import overview
from leagues.models import Tournament
from leagues.nights.services import upcoming
from leagues.tournaments.services import overview as tournaments
from lobby.people import friends

MOST_TO_ANSWER = 3  # the inbox has the rest


class ForYou(NamedTuple):
    to_answer: list[reading.Entry]
    nights: list[upcoming.Upcoming]
    last_game: listing.Row | None
    groups: list[overview.Glance]
    friends_here: list[friends.Person]
    tournaments: list[Tournament]
    today: today.Today


def gather(user: User) -> ForYou:
    return ForYou(
        reading.to_answer(user.pk, MOST_TO_ANSWER),
        upcoming.nights_of(user.pk),
        listing.last_game(user),
        overview.groups_of(user.pk),
        friends.here(user.pk),
        tournaments.at_a_glance(user.pk),
        today.of(user.pk),
    )
