"""Matching the people in a sheet to the club's members."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from leagues.models import Club, Member
from leagues.models.club import by_name, in_full
from leagues.sheets.people import Likenesses, folded, unaccented
from leagues.sheets.sheet import Person, Sheet

NEW = "new"
MAX_SUGGESTED = 5


def sheet_id(club: Club, member_id: int) -> str:
    """Marked with its club, so that it means nothing in another, on this site or any other."""
    mark = sha256(f"{club.pk} {club.created_at.timestamp()}".encode()).hexdigest()[:6]
    return f"m{member_id}-{mark}"


class Doubt(NamedTuple):
    key: str
    person: Person
    choices: dict[str, str]  # labels by answer
    likely: str | None  # the answer to offer already chosen


@dataclass
class Names:
    # For each person: a member's id, or the key of the person who will become a member.
    who: dict[str, int | str] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    decided: list[str] = field(default_factory=list)

    @property
    def new(self) -> list[str]:
        return [key for key, who in self.who.items() if who == key]


def match_names(club: Club, sheet: Sheet, answers: Mapping[str, str]) -> Names:
    members = {
        f"member {member.pk}": member for member in by_name(club.members.select_related("user"))
    }
    namesakes: dict[str, list[str]] = defaultdict(list)
    likenesses = Likenesses()
    for answer, member in members.items():
        namesakes[folded(str(member))].append(answer)
        likenesses.add(answer, member.name)
    names = Names(dict(_certain(club, sheet, members, namesakes)))
    tables = _tables_of(sheet)
    # Two people who share a table, a roster or a grid are not one person misspelt.
    taken = {f"member {who}": key for key, who in names.who.items()}
    for key in sorted(sheet.people, key=lambda key: -len(tables[key])):
        if key in names.who:
            continue
        person = sheet.people[key]
        like = namesakes[folded(person.name)] or likenesses.like(person.name)[:MAX_SUGGESTED]
        candidates: dict[str, Member | Person] = {
            answer: members.get(answer) or sheet.people[answer]
            for answer in like
            if not tables[key] & tables[taken.get(answer, answer)]
        }
        choices = {
            answer: _label(who, shared=bool(namesakes[folded(who.name)][1:] or person.email))
            for answer, who in candidates.items()
        }
        doubt = Doubt(key, person, choices, _likely(person, candidates))
        _settle(names, doubt, answers.get(key), members)
        if names.who[key] == key:
            likenesses.add(key, person.name)
    return names


def _certain(
    club: Club, sheet: Sheet, members: Mapping[str, Member], namesakes: dict[str, list[str]]
) -> dict[str, int]:
    """By id; or by name, if it is only one member's and only one person's in the sheet."""
    ids = {sheet_id(club, member.pk): member.pk for member in members.values()}
    certain = {key: ids[one.member_id] for key, one in sheet.people.items() if one.member_id in ids}
    by_id = set(certain.values())
    others = {key: person for key, person in sheet.people.items() if key not in certain}
    bearers = Counter(folded(person.name) for person in others.values())
    for key, person in others.items():
        name = folded(person.name)
        named = [members[answer] for answer in namesakes[name] if members[answer].pk not in by_id]
        named = [member for member in named if member.name]  # an erased one could be anybody's
        email = person.email.lower()
        mailed = [member for member in named if email and member.email.lower() == email]
        if len(mailed) == 1:
            certain[key] = mailed[0].pk
        elif len(named) == 1 and bearers[name] == 1 and not (email and named[0].email):
            certain[key] = named[0].pk
    return certain


def _tables_of(sheet: Sheet) -> dict[str, set[int]]:
    tables: dict[str, set[int]] = defaultdict(set)
    for number, table in enumerate(sheet.tables):
        for key in table.scores:
            tables[key].add(number)
    for key, person in sheet.people.items():
        if person.member_id or sheet.kind != "results":
            tables[key].add(-1)
    return tables


def _settle(names: Names, doubt: Doubt, answer: str | None, members: Mapping[str, Member]) -> None:
    names.who[doubt.key] = doubt.key
    if answer in doubt.choices:
        names.who[doubt.key] = members[answer].pk if answer in members else answer
        names.decided.append(f"{doubt.person.name} is {doubt.choices[answer]}.")
    elif doubt.choices and answer == NEW:
        names.decided.append(f"{doubt.person.name} is someone new.")
    elif doubt.choices:
        names.doubts.append(doubt)


def _likely(person: Person, candidates: Mapping[str, Member | Person]) -> str | None:
    """The one whose name differs only in accents or case, unless their e-mails disagree."""
    name = folded(unaccented(person.name))
    same = [
        answer
        for answer, who in candidates.items()
        if folded(unaccented(who.name)) == name
        and len({person.email.lower(), who.email.lower()} - {""}) < 2
    ]
    return same[0] if len(same) == 1 else None


def _label(who: Member | Person, *, shared: bool) -> str:
    """With a mark, if the name alone does not say which member this is."""
    if isinstance(who, Person):
        return f"{who.name}, also in this sheet"
    name = str(who)
    if shared or not who.name:
        name = f"{name} ({who.email})" if who.email else in_full(who)
    return f"{name}, already in the club" if who.active else f"{name}, who has left the club"
