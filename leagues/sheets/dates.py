"""Which night a cell names."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache

from leagues.limits import MAX_NAME
from leagues.sheets.sheet import Line, When, quoted, week_name
from leagues.sheets.values import plain

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = (
    r"(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
DAY, YEAR, GAP = r"(\d\d?)(?:st|nd|rd|th)?", r"(\d{4}|\d\d)", r"[-/., ]+"
WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+")
TIME = re.compile(r"(,? |t)\d\d?:\d\d.*$")
YEAR_FIRST = re.compile(rf"(\d{{4}}){GAP}(\d\d?){GAP}(\d\d?)")
COMPACT = re.compile(r"(20\d\d)(\d\d)(\d\d)")
YEAR_LAST = re.compile(rf"(\d\d?){GAP}(\d\d?){GAP}{YEAR}")
DAY_MONTH = re.compile(rf"{DAY}(?: of)?[-/., ]*{MONTH}(?:{GAP}{YEAR})?")
MONTH_DAY = re.compile(rf"{MONTH}{GAP}{DAY}(?:{GAP}{YEAR})?")
NO_YEAR = re.compile(r"\d\d?/\d\d?|\d\d\.\d\d\.")
SERIAL = re.compile(r"([3-6]\d{4})(?:[.,]\d+)?")
WEEK = re.compile(r"(?:week|wk|w|woche|semaine|)[ ._#-]*(\d{1,3})(?:[.,]0+)?")
COUNTED = re.compile(r"(?:night|round|game|session|day|match|rd|[nrg])[ ._#-]*\d{1,3}")
DATES = (YEAR_FIRST, COMPACT, YEAR_LAST, DAY_MONTH, MONTH_DAY, NO_YEAR, SERIAL)
SERIAL_ZERO = date(1899, 12, 30)


def _bare(text: str) -> str:
    return TIME.sub("", WEEKDAY.sub("", plain(text[:MAX_NAME]).lstrip("'")))


def _word(text: str) -> str:
    return re.sub(r" ?\(.*", "", _bare(text))


def names_a_night(text: str) -> bool:
    return _names_a_night(text[:MAX_NAME])


@lru_cache(maxsize=4096)
def _names_a_night(text: str) -> bool:
    word = _word(text)
    return any(form.fullmatch(word) for form in (*DATES, WEEK, COUNTED))


def exported_week(name: str) -> int | None:
    """The week, if that is how an export writes one. Any other name is the club's own."""
    week = WEEK.fullmatch(plain(name))
    return int(week[1]) if week and week_name(int(week[1])) == name else None


class Calendar:
    """One order of day and month for a whole sheet: as its dates show, or else as asked."""

    def __init__(self, cells: Iterable[str], day_first: bool) -> None:
        written = list(dict.fromkeys(cells))
        found = [
            (int(match[1]), int(match[2]), cell)
            for cell in written
            if (match := YEAR_LAST.fullmatch(_with_a_year(_word(cell))))
        ]
        shown = [first > 12 for first, second, _ in found if max(first, second) > 12]
        self.day_first = shown[0] if shown else day_first
        either = (cell for first, second, cell in found if first != second and not shown)
        self.unclear = next(either, "")
        self.yearless: dict[tuple[int, int], str] = {}  # the first spelling of each
        remarked = {plain(cell) for cell in written if "(" in cell}
        self.remarks = Counter(map(_word, remarked))
        self.known: dict[str, When] = {}

    def when(self, line: Line, text: str) -> When:
        if text not in self.known:
            self.known[text] = self._when(line, text)
        return self.known[text]

    def _when(self, line: Line, text: str) -> When:
        word = _word(text)
        if week := WEEK.fullmatch(word):
            # “Monday 1” is not “Friday 1”, nor “Week 1 (early)” “Week 1 (late)”.
            if WEEKDAY.match(plain(text)) or self.remarks[word] > 1:
                return When(None, text[:MAX_NAME])
            return When.of_week(int(week[1]))
        try:
            day = self._day(word)
        except ValueError:
            order = "day" if self.day_first else "month"
            raise line.wrong(
                f"{quoted(text)} is not a date (this sheet was read {order} first). "
                "Write it like 2026-01-13."
            ) from None
        if day and not 1950 <= day.year <= 2100:
            raise line.wrong(f"the year of {quoted(text)} is not between 1950 and 2100.")
        if day:
            return When(day)
        if month_day := self._month_day(word):
            name = self.yearless.setdefault(month_day, text[:MAX_NAME])
            return When(None, name, month_day=month_day)
        return When(None, text[:MAX_NAME])

    def _month_day(self, word: str) -> tuple[int, int] | None:
        """Of a date with no year. It is tried in a leap year, so that 29 Feb is one."""
        try:
            day = self._day(f"{word} 2000")
        except ValueError:
            return None
        return (day.month, day.day) if day and names_a_night(word) else None

    def _day(self, word: str) -> date | None:
        if match := YEAR_FIRST.fullmatch(word) or COMPACT.fullmatch(word):
            return date(*map(int, match.groups()))
        if match := YEAR_LAST.fullmatch(word):
            day, month = match.group(1, 2) if self.day_first else match.group(2, 1)
            return date(_year(match[3]), int(month), int(day))
        if (match := DAY_MONTH.fullmatch(word)) and match[3]:
            return date(_year(match[3]), MONTHS.index(match[2][:3]) + 1, int(match[1]))
        if (match := MONTH_DAY.fullmatch(word)) and match[3]:
            return date(_year(match[3]), MONTHS.index(match[1][:3]) + 1, int(match[2]))
        if match := SERIAL.fullmatch(word):
            return SERIAL_ZERO + timedelta(days=int(match[1]))
        return None


def _with_a_year(word: str) -> str:
    return f"{word} 2000" if NO_YEAR.fullmatch(word) else word


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 70 else 1900)
