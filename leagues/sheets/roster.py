"""A list of people."""

import re

from leagues.sheets.headings import Header
from leagues.sheets.people import NAMESAKES, People
from leagues.sheets.sheet import Line, Sheet, Unreadable, quoted

EMAIL = re.compile(r"[\w.+'%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}")
LONGEST_EMAIL = 254
NO_HEADER = "No header row was recognised. Say which row it is, or what each column holds."
FULL_STOP = re.compile(r"[!?:]$| (?![js]n?r\.)[a-z]{2,}\.$")


def read_roster(header: Header, body: list[Line]) -> Sheet:
    people = People(header, body)
    sheet = Sheet("roster", people.found)
    seen = set()
    for line in body:
        email = header.read(line, "email")
        if email and (len(email) > LONGEST_EMAIL or not EMAIL.fullmatch(email)):
            sheet.warnings.append(f"Row {line.number}: {quoted(email)} is not an e-mail address.")
            email = ""
        key = people.key(line, told_apart_by=email.lower())
        people.found[key].email = email
        if key in seen:
            sheet.warnings.append(
                f"Row {line.number}: {header.name(line)} is listed again, and counts once. "
                f"{NAMESAKES}"
            )
        seen.add(key)
    return sheet


def read_bare_list(lines: list[Line]) -> Sheet:
    """A name on each line, perhaps with an e-mail address."""
    body, others = [], []
    for line in lines:
        text = "\t".join(line.cells)
        email = EMAIL.search(text[:400])
        name = text.replace(email[0], "") if email else text
        name = re.sub(r"^(\d{1,4}[.)\t]|[•*-] )", "", name).strip("\t ,;<>")
        if re.search(r"[\t;|]|,.*[,\d]", name[:400]) or not any(map(str.isalpha, name)):
            others.append(line)
        else:
            body.append(Line(line.number, [name, email[0] if email else ""]))
    if others and len(others) >= len(body):
        raise Unreadable(NO_HEADER)
    if others:
        raise Unreadable(
            f"This looks like a list of names, but row {others[0].number} holds something else. "
            f"{NO_HEADER}"
        )
    return read_roster(Header(Line(0, []), {"player": 0, "email": 1}, []), body)


def prose_in(sheet: Sheet) -> str:
    """Any lines of text can be read as a roster, so this says if one is unlike a name."""
    for person in sheet.people.values():
        words = person.name.split()
        common = [word for word in words if word.islower() and len(word) > 3]  # not “de” or “van”
        if FULL_STOP.search(person.name) or (len(words) > 4 and len(common) > 1):
            return f"{quoted(person.name)} looks like a sentence, but was read as a player’s name."
    return ""
