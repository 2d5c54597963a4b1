"""A list of people."""

import re

from leagues.sheets.headings import Header
from leagues.sheets.people import People
from leagues.sheets.sheet import Line, Sheet, Unreadable, quoted

EMAIL = re.compile(r"[\w.+'%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}")
LONGEST_EMAIL = 254
NO_HEADER = "No header row was recognised. Say which row it is, or what each column holds."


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
                f"Row {line.number}: {header.name(line)} is listed again, and counts once."
            )
        seen.add(key)
    return sheet


def read_bare_list(lines: list[Line]) -> Sheet:
    """A name on each line, perhaps with an e-mail address."""
    body = []
    for line in lines:
        text = "\t".join(line.cells)
        email = EMAIL.search(text[:400])
        name = text.replace(email[0], "") if email else text
        name = re.sub(r"^(\d{1,4}[.)\t]|[•*-] )", "", name).strip("\t ,;<>")
        if re.search(r"[\t;|]|,.*[,\d]", name[:400]) or not any(map(str.isalpha, name)):
            raise Unreadable(f"Row {line.number} is not just a name. {NO_HEADER}")
        body.append(Line(line.number, [name, email[0] if email else ""]))
    return read_roster(Header(Line(0, []), {"player": 0, "email": 1}, []), body)
