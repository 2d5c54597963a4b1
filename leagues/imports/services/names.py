"""Matching the people in a sheet to the club's members."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from accounts.models import DELETED_NAME
from leagues.imports.services.register import Register, alias_key
from leagues.models import Member
from leagues.models.club import in_full
from leagues.sheets.people import Likenesses, folded, unaccented
from leagues.sheets.sheet import Person, Sheet, When

NEW = "new"
MAX_SUGGESTED = 5


class UnsureName(NamedTuple):
    key: str
    person: Person
    choices: dict[str, str]  # labels by answer
    likely: str | None  # the answer to offer already chosen


class Clue(NamedTuple):
    """A member who has a person's very places at tables that are already stored."""

    member: int
    tables: int


class NewAlias(NamedTuple):
    person: str
    key: str
    namesakes: int


@dataclass
class Names:
    # For each person: a member's id, or the key of the person who will become a member.
    who: dict[str, int | str] = field(default_factory=dict)
    doubts: list[UnsureName] = field(default_factory=list)
    decided: list[str] = field(default_factory=list)
    recognised: list[str] = field(default_factory=list)  # unasked, under another name
    answered: set[str] = field(default_factory=set)
    aliases: list[NewAlias] = field(default_factory=list)
    # For a doubt about a name that members share: how the site writes one of them.
    marked: dict[str, str] = field(default_factory=dict)

    @property
    def new(self) -> list[str]:
        return [key for key, who in self.who.items() if who == key]


class Matching:
    """An answer outranks all else. Then come what is certain, and questions about the rest."""

    def __init__(
        self,
        register: Register,
        sheet: Sheet,
        answers: Mapping[str, str],
        clues: Mapping[str, Clue],
    ) -> None:
        self.register, self.sheet, self.clues = register, sheet, clues
        self.members = {f"member {pk}": member for pk, member in register.members.items()}
        self.tables, self.games = _tables_of(sheet), _games_of(sheet)
        self.names = names = Names()
        given = self._given(answers)
        certain = self._certain()
        # The stored tables may say that a shared name is the other member's.
        unopposed = {key: who for key, who in certain.items() if not self._opposed(key, who)}
        names.who |= unopposed | given
        names.answered = {key for key, who in given.items() if who != certain.get(key)}
        self.taken = {f"member {who}": key for key, who in names.who.items()}
        self._ask_about_the_rest()
        names.who = {key: _end_of(key, names.who) for key in names.who}
        names.aliases = self._aliases()
        self._tell()

    def _given(self, answers: Mapping[str, str]) -> dict[str, int | str]:
        """An answer that names a record since merged away follows it. Any other stray is unsaid."""
        register, people = self.register, self.sheet.people
        meant: dict[str, int | str] = {key: key for key in people}
        meant |= {
            f"member {pk}": pk if pk in register.members else register.kept[pk]
            for pk in register.records
        }
        return {
            key: key if answers[key] == NEW else meant[answers[key]]
            for key in people
            if answers.get(key) == NEW or answers.get(key) in meant
        }

    def _certain(self) -> dict[str, int]:
        """By id, memory or mark; or by name, if it is only one member's and one person's."""
        register, people = self.register, self.sheet.people
        certain = self._remembered() | self._by_id()
        others = {key: person for key, person in people.items() if key not in certain}
        bearers = Counter(folded(person.name) for person in others.values())
        spoken_for = defaultdict(list)
        for key, who in certain.items():
            spoken_for[who].append(key)
        # A name that a member has now comes before one that they had.
        for key in sorted(others, key=lambda key: not register.named[folded(people[key].name)]):
            free = [
                register.members[pk]
                for pk in register.bearers(people[key].name)
                if not any(self._two_people(key, other) for other in spoken_for[pk])
            ]
            alone = bearers[folded(people[key].name)] == 1
            if member := _only_one(people[key], free, alone=alone):
                certain[key] = member.pk
                spoken_for[member.pk].append(key)
        return certain

    def _opposed(self, key: str, who: int) -> bool:
        clue, name = self.clues.get(key), folded(self.sheet.people[key].name)
        return bool(clue and clue.member != who and clue.member in self.register.named[name])

    def _remembered(self) -> dict[str, int]:
        """Or marked. An old name is someone else's if it plays beside the member's new one."""
        register, people = self.register, self.sheet.people
        keys = {folded(person.name): key for key, person in people.items()}
        found = {}
        for key, person in people.items():
            marked, agrees = register.marked(person.name)
            if pk := register.remembered(key, person) or (marked if agrees else None):
                name = folded(register.members[pk].name)
                if name == folded(person.name) or not self._at_once(key, keys.get(name, key)):
                    found[key] = pk
        return found

    def _by_id(self) -> dict[str, int]:
        """A closed season's export can list both records of a merge, and keeps them apart."""
        register = self.register
        ids = {
            key: register.by_id[person.member_id]
            for key, person in self.sheet.people.items()
            if person.member_id in register.by_id
        }
        listed = set(ids.values())
        return {
            key: pk if pk in register.members and register.kept[pk] in listed else register.kept[pk]
            for key, pk in ids.items()
        }

    def _apart(self, key: str, other: str) -> bool:
        """Two who share a table or a roster, or who each have an id, are not one misspelt."""
        people = self.sheet.people
        if key == other or other not in people:
            return False
        numbered = people[key].member_id and people[other].member_id
        return bool(numbered or not self.sheet.tables or self.tables[key] & self.tables[other])

    def _at_once(self, key: str, other: str) -> bool:
        return key != other and bool(self.games[key] & self.games[other])

    def _two_people(self, key: str, other: str) -> bool:
        """Two names on one roster may have been merged since, but namesakes are listed apart."""
        one, two = (folded(self.sheet.people[each].name) for each in (key, other))
        return self._at_once(key, other) or (key != other and one == two)

    def _ask_about_the_rest(self) -> None:
        names, people = self.names, self.sheet.people
        likenesses = Likenesses()
        for answer, member in self.members.items():
            if not member.merged_into_id:
                likenesses.add(answer, member.name)
        for key in sorted(people, key=lambda key: -len(self.tables[key])):
            if key not in names.who:
                self._ask(key, likenesses)
            if names.who[key] == key:
                likenesses.add(key, people[key].name)

    def _ask(self, key: str, likenesses: Likenesses) -> None:
        person, clue = self.sheet.people[key], self.clues.get(key)
        self.names.who[key] = key
        # An erased name is remembered nowhere, so only its places can say whose it was.
        if clue and not self.register.members[clue.member].name:
            self.names.who[key] = clue.member
            return
        named = self.register.bearers(person.name) or self.register.unmarked(person.name)
        bearers = [f"member {pk}" for pk in named]
        hinted = (clue and clue.member, self.register.marked(person.name)[0])
        like = [f"member {pk}" for pk in hinted if pk]
        like += bearers or likenesses.like(person.name)[:MAX_SUGGESTED]
        candidates: dict[str, Member | Person] = {
            answer: self.members.get(answer) or self.sheet.people[answer]
            for answer in like
            if not self._apart(key, self.taken.get(answer, answer))
        }
        if candidates:
            choices = {answer: self._label(who, person) for answer, who in candidates.items()}
            sure = clue and clue.tables > 1 and like[0] in candidates
            likely = like[0] if sure else _likely(person, candidates)
            self.names.doubts.append(UnsureName(key, person, choices, likely))
            if len(sharing := self.register.named[folded(person.name)]) > 1:
                self.names.marked[key] = in_full(self.register.members[sharing[0]])

    def _aliases(self) -> list[NewAlias]:
        """For each person whom the club would not know next time, whatever is renamed by then."""
        register, people, who = self.register, self.sheet.people, self.names.who
        arriving = Counter(folded(people[key].name) for key in self.names.new)
        aliases = []
        for key, person in people.items():
            found, name = who[key], folded(person.name)
            if isinstance(found, int):
                by_id = register.kept.get(register.by_id.get(person.member_id, 0))
                known = by_id or register.remembered(key, person)
                if known == register.kept[found] or not register.members[found].name:
                    continue
                others = register.namesakes(name, found) + arriving[name]
            else:
                own = folded(people[found].name) == name
                others = register.namesakes(name, None) + arriving[name] - own
            if person.name != DELETED_NAME or person.member_id:
                aliases.append(NewAlias(key, alias_key(key, person), others))
        return aliases

    def _tell(self) -> None:
        names, people = self.names, self.sheet.people
        for key, person in people.items():
            found = names.who[key]
            who = self.register.members[found] if isinstance(found, int) else people[found]
            if key in names.answered:
                label = "someone new" if found == key else self._label(who, person)
                names.decided.append(f"{_written(person)} is {label}.")
            elif isinstance(who, Member) and not self._plainly(who, person):
                names.recognised.append(f"{_written(person)} is {self._label(who, person)}.")

    def _plainly(self, member: Member, person: Person) -> bool:
        """Whether the sheet writes them just as the site does."""
        shown = in_full(member) if self._shared(member) else str(member)
        return folded(shown) == folded(person.name)

    def _shared(self, member: Member) -> bool:
        return self.register.namesakes(str(member), member.pk) > 0

    def _label(self, who: Member | Person, person: Person) -> str:
        """With a mark, if the name alone does not say which member this is."""
        if isinstance(who, Person):
            return f"{_written(who)}, also in this sheet"
        name = str(who)
        if self._shared(who) or not who.name:
            name = f"{in_full(who)}, {who.email}" if who.email else in_full(who)
        elif person.email:
            name = f"{name} ({who.email})" if who.email else in_full(who)
        return f"{name}, already in the club" if who.active else f"{name}, who has left the club"


def _written(person: Person) -> str:
    return f"{person.name} ({person.email})" if person.email else person.name


def _only_one(person: Person, bearers: list[Member], *, alone: bool) -> Member | None:
    named = [member for member in bearers if member.name]  # an erased one could be anybody's
    email = person.email.lower()
    mailed = [member for member in named if email and member.email.lower() == email]
    if len(mailed) == 1:
        return mailed[0]
    return named[0] if len(named) == 1 and alone and not (email and named[0].email) else None


def _end_of(key: str, who: Mapping[str, int | str]) -> int | str:
    """Follows “the same person as”. Those who only point at each other are one newcomer."""
    path = [key]
    while isinstance(found := who[path[-1]], str):
        if found in path:
            return min(path[path.index(found) :])
        path.append(found)
    return found


def _tables_of(sheet: Sheet) -> dict[str, set[int]]:
    tables: dict[str, set[int]] = defaultdict(set)
    for number, table in enumerate(sheet.tables):
        for key in table.scores:
            tables[key].add(number)
    return tables


def _games_of(sheet: Sheet) -> dict[str, set[tuple[When, int]]]:
    games = defaultdict(set)
    for table in sheet.tables:
        for key in () if table.void else table.scores:
            games[key].add((table.when, table.game))
    return games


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
