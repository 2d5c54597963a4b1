"""A club's members, by every name that a sheet might know them by."""

import re
from collections import defaultdict
from hashlib import sha256

from leagues.models import Alias, Club, Member
from leagues.models.club import by_name
from leagues.sheets.people import folded
from leagues.sheets.sheet import Person

MARKED = re.compile(r"(.+?) ?\((?:no\.? ?([0-9]{1,18})|@([^\s()]+))\)", re.IGNORECASE)


def sheet_id(club: Club, member_id: int) -> str:
    """Marked with its club, so that it means nothing in another, on this site or any other."""
    mark = sha256(f"{club.pk} {club.created_at.timestamp()}".encode()).hexdigest()[:6]
    return f"m{member_id}-{mark}"


def alias_key(key: str, person: Person) -> str:
    """With the name, since another sheet may give the same id to someone else."""
    return sha256(f"{key} {folded(person.name)} {person.email.lower()}".encode()).hexdigest()[:32]


class Register:
    def __init__(self, club: Club) -> None:
        records = by_name(Member.with_deleted.filter(club=club).select_related("user"))
        self.records = {each.pk: each for each in records}
        self.members = {each.pk: each for each in records if not each.deleted_at}
        self.by_id = {sheet_id(club, pk): pk for pk in self.records}
        self.by_username = {each.user.username.casefold(): each.pk for each in records if each.user}
        # A merge's spare record stands for the one that was kept.
        self.kept = {each.pk: each.merged_into_id or each.pk for each in records}
        self.named: dict[str, list[int]] = defaultdict(list)
        self.once_named: dict[str, set[int]] = defaultdict(set)
        for each in records:
            if each.merged_into_id and each.name:
                self.once_named[folded(each.name)].add(each.merged_into_id)
            elif not each.merged_into_id:
                self.named[folded(str(each))].append(each.pk)
        self.aliases: dict[str, Alias] = {alias.key: alias for alias in club.aliases.all()}
        for alias in self.aliases.values():
            self.once_named[folded(alias.name)].add(self.kept[alias.member_id])

    def bearers(self, name: str) -> list[int]:
        """Those who have this name now, and then those who were known by it."""
        now = self.named[folded(name)]
        return [*now, *sorted(self.once_named[folded(name)] - set(now))]

    def namesakes(self, name: str, member_id: int | None) -> int:
        return sum(pk != member_id for pk in self.named[folded(name)])

    def remembered(self, key: str, person: Person) -> int | None:
        """Not once someone else has taken the name: the sheet could then mean either."""
        if alias := self.aliases.get(alias_key(key, person)):
            member_id = self.kept[alias.member_id]
            if self.namesakes(person.name, member_id) <= alias.namesakes:
                return member_id
        return None

    def unmarked(self, name: str) -> list[int]:
        """Everyone called Ann, for an “Ann (no. 5)” whose mark may be mistyped."""
        match = MARKED.fullmatch(name)
        return self.bearers(match[1]) if match else []

    def marked(self, name: str) -> tuple[int | None, bool]:
        """Whom “Ann (no. 5)” or “Ann (@ann)” points to, and whether the name is theirs too."""
        if not (match := MARKED.fullmatch(name)):
            return None, False
        bare, number, username = match.groups()
        pk = int(number) if number else self.by_username.get(username.casefold(), 0)
        return self.kept.get(pk), self.kept.get(pk) in self.bearers(bare)
