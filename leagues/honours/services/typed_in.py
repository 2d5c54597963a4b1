"""Winners whom an organiser puts on the board by hand."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from core.refusal import Refusal
from leagues.clubs.services.clubs import changing_club
from leagues.journal import recorded
from leagues.limits import MAX_HONOURS
from leagues.models import Club, Honour, Kind


@contextmanager
def _changing(kind: Kind, club_id: int) -> Iterator[Club]:
    with changing_club(club_id) as club, recorded(kind, club, [club.honours.all()]):
        yield club


def _key(honour: Honour) -> tuple[object, ...]:
    winner = honour.member_id or honour.name.casefold()
    return honour.year, honour.cup, honour.title.casefold(), winner


def _check_members(club: Club, honours: Sequence[Honour]) -> None:
    named = {each.member_id for each in honours if each.member_id}
    if club.members.filter(pk__in=named).count() < len(named):
        raise Refusal("That record has just been merged into another.", "merged")


def add(club_id: int, honours: Sequence[Honour]) -> int:
    """Returns how many were new, so that a longer list can be pasted over a shorter."""
    with _changing(Kind.HONOUR_ADDED, club_id) as club:
        _check_members(club, honours)
        there = list(map(_key, club.honours.all()))
        names = {pk: name.casefold() for pk, name in club.members.values_list("pk", "name")}
        new = {_key(each): each for each in honours}
        for key in there:
            new.pop(key, None)
        # A member's win may be there already under their bare name.
        bare = set(there)
        new = {
            key: each
            for key, each in new.items()
            if (*key[:-1], names.get(each.member_id or 0)) not in bare
        }
        if not new:
            raise Refusal("That is on the board already.", "on_the_board")
        if len(there) + len(new) > MAX_HONOURS:
            raise Refusal(f"A club can type in {MAX_HONOURS:,} winners at most.", "too_many")
        for each in new.values():
            each.club = club
        return len(Honour.objects.bulk_create(new.values()))


def change(honour: Honour, **fields: Any) -> None:
    with _changing(Kind.HONOUR_CHANGED, honour.club_id) as club:
        now = club.honours.filter(pk=honour.pk).first()
        if now is None:
            raise Refusal("That winner has been taken off the board.", "no_honour")
        for name, value in fields.items():
            setattr(now, name, value)
        _check_members(club, [now])
        if _key(now) in map(_key, club.honours.exclude(pk=now.pk)):
            raise Refusal("That is on the board already.", "on_the_board")
        now.save()


def remove(honour: Honour) -> None:
    with _changing(Kind.HONOUR_REMOVED, honour.club_id) as club:
        club.honours.filter(pk=honour.pk).delete()
