"""Which of a sheet's tables are new, which are here already, and which differ."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from leagues.imports.services.names import Clue
from leagues.imports.services.stored import Held, Who, outcome_of
from leagues.models import Night
from leagues.sheets.sheet import Played, Sheet, When

NightsByWhen = Mapping[When, Night | None]


@dataclass
class Sorted:
    new: list[Played] = field(default_factory=list)
    already: int = 0
    corrected: list[Played] = field(default_factory=list)  # among those, changed here since
    figured: list[tuple[Played, Held]] = field(default_factory=list)  # as here, with figures
    differing: list[tuple[Played, Held]] = field(default_factory=list)
    put_off: list[tuple[Played, int]] = field(default_factory=list)  # with the game it becomes


def sort_tables(sheet: Sheet, nights: NightsByWhen, held: Sequence[Held], who: Who) -> Sorted:
    ids = {when: night.pk for when, night in nights.items() if night}
    repeats = _repeats(sheet.tables)
    found = _find(sheet.tables, ids, held, who, repeats)
    rivals, result = Rivals(held, found.values()), Sorted(already=len(found))
    last_game: dict[int | When, int] = defaultdict(int)
    for night, game in (
        *((table.night, table.game) for table in held),
        *((ids.get(played.when, played.when), played.game) for played in sheet.tables),
    ):
        last_game[night] = max(last_game[night], game)
    further: dict[tuple[When, int], set[int | str]] = defaultdict(set)
    for at, played in enumerate(sheet.tables):
        players = {who[key] for key in played.scores}
        if at in found:
            if found[at].standing != outcome_of(played, who):
                result.corrected.append(played)
            elif played.figures:
                result.figured.append((played, found[at]))
        elif rival := rivals.of(played, ids.get(played.when), players, repeat=at in repeats):
            result.differing.append((played, rival))
        elif at in repeats:
            game = last_game[ids.get(played.when, played.when)] + 1
            while further[played.when, game] & players:
                game += 1
            further[played.when, game] |= players
            result.put_off.append((played, game))
            result.new.append(replace(played, game=game))
        else:
            result.new.append(played)
    return result


def _repeats(tables: Sequence[Played]) -> set[int]:
    """Tables at which the sheet has someone who has played in that game already."""
    playing: dict[tuple[When, int], set[str]] = defaultdict(set)
    repeats = set()
    for at, played in enumerate(tables):
        if played.void:
            continue
        if playing[played.when, played.game].isdisjoint(played.scores):
            playing[played.when, played.game].update(played.scores)
        else:
            repeats.add(at)
    return repeats


def _find(
    tables: Sequence[Played],
    ids: Mapping[When, int],
    held: Sequence[Held],
    who: Who,
    repeats: set[int],
) -> dict[int, Held]:
    """The stored table that has, or once had, each one's result. Closer likenesses go first."""
    alike: dict[object, list[Held]] = defaultdict(list)
    for table in held:
        for outcome in table.outcomes:
            alike[table.night, outcome].append(table)
    wanted = {at: outcome_of(one, who) for at, one in enumerate(tables) if one.when in ids}
    found: dict[int, Held] = {}
    taken = set()
    for any_game, any_number, any_version in product((False, True), repeat=3):
        for at, outcome in list(wanted.items()):
            played = tables[at]
            for table in alike.get((ids[played.when], outcome), ()):
                if (
                    table.pk not in taken
                    and (table.game == played.game or (any_game and at in repeats))
                    and (table.number == played.number or any_number)
                    and (table.standing == outcome or any_version)
                ):
                    found[at] = table
                    taken.add(table.pk)
                    del wanted[at]
                    break
    return found


class Rivals:
    """A table is not new if one of its game has its number, or one of its players."""

    def __init__(self, held: Sequence[Held], found: Iterable[Held]) -> None:
        self.accounted = {table.pk for table in found}
        self.held = {table.pk: table for table in held}
        self.by_number: dict[object, list[Held]] = defaultdict(list)
        self.by_player: dict[object, list[int]] = defaultdict(list)
        for table in held:
            if table.pk not in self.accounted:
                self.by_number[table.night, table.number].append(table)
            elif not table.standing or table.standing.void:
                continue
            for member in table.players:
                self.by_player[table.night, table.game, member].append(table.pk)

    def of(
        self, played: Played, night: int | None, players: set[int | str], *, repeat: bool
    ) -> Held | None:
        """A repeat is kept in a later game, and a void table scores for nobody."""
        shared = Counter(
            pk
            for member in players
            for pk in self.by_player.get((night, played.game, member), ())
            if pk not in self.accounted or not (repeat or played.void)
        )
        for table in self.by_number.get((night, played.number), ()):
            if table.game == played.game or (repeat and table.game > played.game):
                shared.setdefault(table.pk, 0)
        closest = min(shared, key=lambda pk: (pk in self.accounted, -shared[pk], pk), default=0)
        return self.held.get(closest)


def scoring_twice(sheet: Sheet, new: Iterable[Played], who: Who) -> list[str]:
    """Where two of the sheet's names are one member, who would score under both."""
    seen: dict[object, str] = {}
    clashes = {}
    for played in new:
        for key in played.scores:
            spot = played.when, played.game, played.void and played.number, who[key]
            if (other := seen.setdefault(spot, key)) != key:
                one, two = sheet.people[other].name, sheet.people[key].name
                clashes[frozenset((other, key))] = (
                    f"{one} and {two} are taken for one member, who would be twice in one game "
                    f"({played}). Say who each of them is."
                )
    return list(clashes.values())


def clues_in(
    sheet: Sheet, nights: NightsByWhen, held: Sequence[Held], taken: Who, shared: Iterable[str]
) -> dict[str, Clue]:
    """Who the unknown names are, going by stored tables that are the sheet's in all but those.

    A name that members share counts as unknown, at tables which differ as it was `taken`.
    """
    who = {**taken, **{key: key for key in shared}}
    known = {member for member in who.values() if isinstance(member, int)}
    stored = {(table.night, table.game, table.number): table for table in held}
    fits: dict[str, list[set[int | str]]] = defaultdict(list)
    for played in sheet.tables:
        night = nights[played.when]
        if not (table := stored.get((night.pk if night else 0, played.game, played.number))):
            continue
        if outcome_of(played, taken) in table.outcomes:
            continue
        written = outcome_of(played, who).scores
        unknown = {key: score for key, score in played.scores.items() if who[key] not in known}
        for outcome in table.outcomes if 0 < len(unknown) < len(played.scores) else ():
            rest = outcome.scores - written
            if Counter(score for _, score in rest) == Counter(unknown.values()):
                for key, score in unknown.items():
                    fits[key].append({member for member, one in rest if one == score} - known)
                break
    clues = {}
    for key, members in fits.items():
        common = list(set.intersection(*members))
        if len(common) == 1 and isinstance(common[0], int):
            clues[key] = Clue(common[0], len(members))
    return clues
