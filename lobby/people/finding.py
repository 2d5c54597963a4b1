"""The lists of people: found by name, here now, and met lately. Private profiles are in none."""

from django.db.models import Q, QuerySet

from accounts import presence
from accounts.models import User
from games.models import Game, Seat
from lobby.people import friends
from lobby.people.friends import Person, Tie

MOST_FOUND = MOST_HERE = 30
MOST_SUGGESTED = 6
MOST_TO_INVITE = 5
MOST_TO_BLOCK = 15
RECENT_GAMES = 20


def search(user: User, text: str) -> list[Person]:
    """One more than is shown, if there are more. A guest is found only by their friends."""
    known = Q(guest=False) | friends.is_friend_of(user.pk)
    people = _others(user).filter(known, _named(text, "icontains"), profile__private=False)
    best_first = people.alias(whole=_named(text, "iexact"), start=_named(text, "istartswith"))
    found = best_first.order_by("-whole", "-start", "pk")[: MOST_FOUND + 1]
    return friends.as_seen_by(user.pk, list(found))


def _named(text: str, lookup: str) -> Q:
    """SQLite ignores case only from A to Z, so the usual spellings are each tried."""
    named = Q(guest=False, **{f"username__{lookup}": text})
    for spelling in {text, text.lower(), text.title(), text.upper()}:
        named |= Q(**{f"display_name__{lookup}": spelling})
    return named


def here(user: User) -> tuple[list[Person], int]:
    """Friends and then the newest members, and how many more there are."""
    known = friends.here(user.pk, friends.MOST_FRIENDS)
    rest = presence.here().filter(guest=False).exclude(pk=user.pk)
    rest = rest.exclude(friends.is_friend_of(user.pk)).exclude(pk__in=user.blocks.values("blocked"))
    newest = list(rest.only(*friends.SHOWN).order_by("-pk")[:MOST_HERE])
    shown = (known + friends.in_order(friends.as_seen_by(user.pk, newest)))[:MOST_HERE]
    return shown, len(known) + rest.count() - len(shown)


def to_invite(host: User, game: Game, text: str) -> list[Person]:
    """Those of that name, or else friends and recent opponents, if an invitation would work."""
    people = search(host, text) if text else tied(host)[Tie.FRIEND] + suggested(host)
    seated = set(game.seats.values_list("user", flat=True))
    return [
        person
        for person in people
        if person.user.pk not in seated
        and person.tie != Tie.BLOCKED
        and (person.tie == Tie.FRIEND or not host.guest)
        and not (game.rated and person.user.guest)
    ][:MOST_TO_INVITE]


def tied(user: User) -> dict[Tie, list[Person]]:
    """Everyone who is something to this person."""
    others = list(_others(user).filter(pk__in=friends.ties(user.pk)))
    people = friends.in_order(friends.as_seen_by(user.pk, others))
    return {tie: [person for person in people if person.tie == tie] for tie in Tie}


def suggested(user: User) -> list[Person]:
    """Recent opponents who are not friends."""
    met = friends.as_seen_by(user.pk, sat_with(user, _others(user).filter(profile__private=False)))
    return [person for person in met if person.tie == Tie.NONE][:MOST_SUGGESTED]


def may_block(user: User) -> list[Person]:
    """With the private too: their names were at the table, and it says nothing more of them."""
    met = sat_with(user, _others(user).exclude(pk__in=user.blocks.values("blocked")))
    return [Person(other, Tie.NONE, here=False) for other in met[:MOST_TO_BLOCK]]


def sat_with(user: User, among: QuerySet[User]) -> list[User]:
    """At tables still open and in recent games, the latest first."""
    mine = user.seats.filter(reserved=False).values_list("game", flat=True)
    finished = mine.filter(finished_at__isnull=False)
    game_ids = [
        *mine.filter(finished_at=None, game__status__in=Game.UNFINISHED),
        *finished.order_by("-finished_at")[:RECENT_GAMES],
    ]
    seats = Seat.objects.filter(game__in=game_ids, reserved=False, user__isnull=False)
    ids = list(dict.fromkeys(seats.order_by("-game__created_at").values_list("user", flat=True)))
    found = among.in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def _others(user: User) -> QuerySet[User]:
    return User.objects.filter(is_active=True).exclude(pk=user.pk).only(*friends.SHOWN)
