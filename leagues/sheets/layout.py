"""Finding unaided the layout, each column's meaning, and whether figures are places or points."""

from collections.abc import Iterable
from dataclasses import replace
from string import digits

from leagues.sheets.choices import (
    FIGURES,
    FINISHERS,
    IGNORE,
    REPEATABLE,
    Choices,
    Doubt,
    meanings_for,
)
from leagues.sheets.columns import Column, without_merged_copies
from leagues.sheets.header_row import has_names
from leagues.sheets.headings import (
    DATING,
    HEADING_JOIN,
    NAMING,
    WHEN,
    finisher_of,
    meaning_of,
    word_of,
)
from leagues.sheets.sheet import Line, quoted
from leagues.sheets.values import as_place, is_figure, number_in

STANDINGS_DOWNLOAD = ["rank", "player", "points", "played", "wins", "adjustment"]
VAGUE_HEADINGS = {"rank", "ranking", "result", "score", "day", "played", "heat", "timestamp"}
MEANING_OF_VALUES = {"places": "place", "points": "points"}
LOOKED_AT = 60  # rows and columns of a grid, to tell places from points


class LayoutFinder:
    """Fills in what `given` leaves open, and notes a doubt wherever that was a guess."""

    def __init__(self, columns: list[Column], body: list[Line], given: Choices) -> None:
        self.body, self.given = body, given
        self.all = columns
        self.doubts: list[Doubt] = []
        self.values = given.values
        self.meant = {at: code for at, code in given.columns.items() if at < len(columns)}
        self.columns = without_merged_copies(columns)

    def choices(self) -> Choices:
        layout = self.given.layout or self._layout()
        offered = meanings_for(layout)
        self.meant = {at: code for at, code in self.meant.items() if code in offered}
        {
            "results": self._find_results,
            "games": self._find_games,
            "grid": self._find_grid,
            "turned": self._find_turned,
            "totals": self._find_totals,
            "roster": self._find_roster,
        }[layout]()
        columns = {at: self.meant.get(at, IGNORE) for at in range(len(self.all))}
        return replace(self.given, layout=layout, columns=columns, values=self.values or "points")

    def _free(self) -> list[Column]:
        return [column for column in self.columns if column.at not in self.meant]

    def _unknown(self, holding: str) -> list[Column]:
        return [one for one in self._free() if one.unknown and one.holds == holding]

    def _headed(self, meaning: str) -> list[Column]:
        return [one for one in self._free() if one.meaning == meaning and _fits(one)]

    def _taken(self, meanings: set[str]) -> bool:
        return not meanings.isdisjoint(self.meant.values())

    def _has(self, meanings: Iterable[str]) -> bool:
        return any(code in self.meant.values() or self._headed(code) for code in meanings)

    def _doubt(self, code: str, sentence: str) -> None:
        self.doubts.append(Doubt(code, sentence))

    def _layout(self) -> str:
        pointed = set(self.meant.values())
        named = self._has(NAMING) or any(map(has_names, self._free()))
        dated = self._has(WHEN - {"table"}) or bool(self._dates())
        if pointed & FINISHERS.keys() or (len(self._finishers()) > 1 and not self._has(["player"])):
            return "games"
        if "score" in pointed or self._nights():
            if named and dated and self._has(["place"]) and "score" not in pointed:
                return "results"
            return "turned" if dated and not named and not self._nights() else "grid"
        if dated and not named and (layout := self._layout_without_names()):
            return layout
        return self._layout_of_a_list(dated)

    def _layout_without_names(self) -> str | None:
        scored = self._has(["place", "points"]) and self._unknown("words")
        if not scored and len([one for one in self._unknown("numbers") if one.heading]) > 1:
            return "turned"
        return "games" if not scored and len(self._unknown("words")) > 1 else None

    def _layout_of_a_list(self, dated: bool) -> str:
        scored = self._has(["place", "points"])
        if self._has(["table", "counts"]) or (dated and scored):
            return "results"
        if self._has(["total", "points"]) and not self._has(["email"]):
            self._doubt(
                "layout",
                "This has totals but no nights, so each total is carried forward as points, "
                "with no games or wins. It could be read as names only.",
            )
            return "totals"
        placed = any(one.holds == "numbers" for one in self._headed("place"))
        if placed or "place" in self.meant.values():
            return "results"
        figures = [one for one in self._unknown("numbers") if one.heading]
        if len(figures) > 1 or (figures and dated):
            self._doubt(
                "layout", f"This was read as names only, without the figures in {figures[0]}."
            )
        return "roster"

    def _take(self, meaning: str, columns: list[Column]) -> None:
        """The first of the columns, unless one already has the meaning."""
        if not columns or (meaning in self.meant.values() and meaning not in REPEATABLE):
            return
        plainest = [one for one in columns if word_of(one.heading) not in VAGUE_HEADINGS]
        first, *others = plainest or columns
        self.meant[first.at] = meaning
        if rival := next((one for one in others if one.holds == first.holds), None):
            label = meanings_for("results").get(meaning) or meaning.title()
            self._doubt("columns", f"{quoted(label)} was read from {first}. It could be {rival}.")

    def _take_headed(self, *meanings: str) -> None:
        for meaning in meanings:
            self._take(meaning, self._headed(meaning))

    def _take_names(self) -> None:
        if "player" not in self.meant.values() or self._has(["last"]):
            self._take_headed("player", "first", "last")
        self._take_headed("id", "division")
        if not self._taken(NAMING):
            # The corner of a grid may be headed for its row: “Date”, with dates to the right.
            corners = [one for one in self._free() if one.meaning in WHEN and one.holds == "words"]
            called = list(filter(has_names, self._free()))
            dated = [one for one in corners if one.meaning == "date"]
            self._take("player", called or dated + self._unknown("words") or corners)

    def _take_when(self) -> None:
        self._take_headed("date", "night")
        if not self._taken(DATING):
            self._take("date", self._dates())
        if not self._taken(DATING):
            self._take("night", self._headed("round") or self._headed("game"))
        self._take("game", self._headed("game") or self._headed("round"))
        self._take_headed("table")

    def _dates(self) -> list[Column]:
        """Under no known heading. Beside names, dates that never repeat are birthdays or such."""
        named = self._has(NAMING) and any(one.heading for one in self.columns)
        return [
            one
            for one in self._unknown("nights")
            if not named or (len(set(one.cells)) * 2 <= len(one.cells) and self._has(["place"]))
        ]

    def _nights(self) -> list[Column]:
        words = [word_of(one.heading) for one in self.all[: len(STANDINGS_DOWNLOAD) + 1]]
        start = int(words[:1] == ["division"])
        end = start + len(STANDINGS_DOWNLOAD)
        if words[start:end] == STANDINGS_DOWNLOAD:  # whose nights may have any name
            return [one for one in self.all[end:] if one.heading and one.at not in self.meant]
        return [one for one in self._free() if one.night]

    def _finishers(self) -> dict[int, int]:
        places = {
            one.at: finisher_of(one.heading) for one in self._free() if one.holds != "numbers"
        }
        seats = {at: place for at, place in places.items() if place and place <= len(FINISHERS)}
        return seats if 1 in seats.values() else {}

    def _find_results(self) -> None:
        self._take_when()
        self._take_names()
        self._take_headed("place", "counts", "reason", "scoring")
        if "place" in self.meant.values():
            self._take_headed(*FIGURES)
        placed = "place" in self.meant.values() and self.values != "points"
        points = self._headed("points")
        if placed:  # beside places, a “Score” is the cards’
            points = [one for one in points if word_of(one.heading) not in VAGUE_HEADINGS]
        self._take("points", points or ([] if placed else self._headed("total")))
        found = {code: at for at, code in self.meant.items() if code in ("place", "points")}
        wanted = MEANING_OF_VALUES.get(self.values or "")
        if wanted and len(found) == 1 and not self.given.columns.keys() & found.values():
            self.meant[found.popitem()[1]] = wanted
        elif len(found) < 2 or not wanted:
            self.values = "points" if found.keys() == {"points"} else "places"

    def _find_games(self) -> None:
        self.values = "places"
        places = self._finishers()
        self.meant |= {at: f"place{place}" for at, place in places.items()}
        self._take_when()
        if not places and not FINISHERS.keys() & set(self.given.columns.values()):
            names = [
                one
                for one in self._free()
                if one.holds == "words" and (one.unknown or one.meaning in NAMING)
            ]
            self.meant |= {one.at: code for one, code in zip(names, FINISHERS, strict=False)}
            if names and not self.given.layout:
                self._doubt("layout", f"The winner was taken to be in {names[0]}, and so on.")
        taken = [one for one in self.columns if self.meant.get(one.at) in FINISHERS]
        players = {cell for one in taken for cell in one.cells if cell}
        for one in self._free():
            named = (one.unknown or one.meaning in NAMING) and players & set(one.cells)
            if named or (one.meaning == "last" and one.holds == "words"):
                self._doubt("columns", f"Players are also named in {one}, which was left out.")
                break

    def _find_grid(self) -> None:
        nights = self._nights()
        scores = self._take_scores(nights)
        self._take_names()
        self._take("total", self._headed("total") or self._headed("points"))
        self._take_headed("adjustment")
        if not nights and "score" not in self.meant.values():
            scores = self._take_scores(self._unknown("numbers"))
        if not self.given.layout and scores and all(one.heading.isdecimal() for one in scores):
            self._doubt(
                "layout",
                f"The headings {scores[0].heading} to {scores[-1].heading} were read as nights. "
                "If they are something else, such as a count of each place, they are not results.",
            )
        for one in self._unknown("numbers") if scores else ():
            if scores[0].at < one.at < scores[-1].at:
                self._doubt("columns", f"The figures in {one} were left out. Is it a night?")
                break
        rows = self._figures()
        self._settle_values(list(zip(*rows, strict=True)), "points")

    def _find_turned(self) -> None:
        self._take_when()
        if not self._taken(DATING):
            self._take("night", self._unknown("words")[:1])
        players = [
            one
            for one in self._free()
            if one.unknown and one.heading and not _is_numbered_result(one.heading)
        ]
        self._take_scores(
            [one for one in players if not one.holds or any(map(is_figure, one.cells))]
        )
        self._settle_values(self._figures(), "places")

    def _take_scores(self, columns: list[Column]) -> list[Column]:
        """Where each has a Place and a Points below it, only one of the two is read."""
        below = {one.meaning for one in columns if HEADING_JOIN in one.heading}
        if not self.values and below & {"place", "points"}:
            self.values = "places" if "place" in below else "points"
        if (wanted := MEANING_OF_VALUES.get(self.values or "")) in below:
            columns = [
                one for one in columns if one.meaning == wanted or HEADING_JOIN not in one.heading
            ]
        columns = [
            one for one in columns if one.meaning != "total" or HEADING_JOIN not in one.heading
        ]
        self.meant |= dict.fromkeys((one.at for one in columns), "score")
        return columns

    def _figures(self) -> list[list[str]]:
        scores = sorted(at for at, code in self.meant.items() if code == "score")[:LOOKED_AT]
        return [[line.cell(at) for at in scores] for line in self.body[:LOOKED_AT]]

    def _settle_values(self, nights: Iterable[Iterable[str]], if_either: str) -> None:
        if self.values:
            return
        figures = [list(filter(is_figure, night)) for night in nights]
        figures = [night for night in figures if len(night) > 1]
        if any(number_in(cell) is None for night in figures for cell in night):
            self.values = "places"  # such as “2nd”
        elif figures and sum(map(_like_places, figures)) * 2 >= len(figures):
            self.values = if_either
            self._doubt(
                "values",
                "The figures could be places or points. They were read as places."
                if if_either == "places"
                else "The figures could be places or points. They were read as points.",
            )

    def _find_totals(self) -> None:
        self.values = "points"
        self._take_names()
        figures = self._headed("total") or self._headed("points") or self._unknown("numbers")[::-1]
        self._take("total", figures)

    def _find_roster(self) -> None:
        self._take_names()
        unheaded = [one for one in self._unknown("emails") if not any(c.heading for c in self.all)]
        self._take("email", self._headed("email") or unheaded)


def _fits(column: Column) -> bool:
    """A heading is believed unless what is below it says otherwise."""
    if column.night:
        return False
    if column.meaning in NAMING:
        return column.holds != "numbers"
    if column.meaning == "date" and word_of(column.heading) == "played":
        return column.holds == "nights"
    return True


def _is_numbered_result(heading: str) -> bool:
    """As “Score 2” is, beside “Player 2”."""
    return meaning_of(heading.rstrip(digits)) in ("place", "points")


def _like_places(cells: list[str]) -> bool:
    places = [as_place(cell) for cell in cells]
    return 1 in places and all(place is not None and place <= len(FINISHERS) for place in places)
