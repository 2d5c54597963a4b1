"""What release 1.0.0 offered, and no page uses. `core.moved` gives the old names."""

from collections.abc import Mapping
from dataclasses import replace

from leagues.imports.services import uploads
from leagues.imports.services.importing import sheet_of
from leagues.imports.services.names import Matching, Names
from leagues.imports.services.register import Register
from leagues.models import Club, Member, Season, Upload
from leagues.sheets.files import open_book
from leagues.sheets.sheet import Sheet, Unreadable


def keep(member: Member, season: Season | None, data: bytes) -> Upload:
    """For a program, which cannot point: the sheet is taken as it is understood unaided.

    Raises Unreadable. It takes the place of the member's last upload.
    """
    upload = Upload(member=member, season=season, data=data, book=open_book(data).dump())
    reading = uploads.reading_of(upload)
    if reading.sheet is None:
        raise Unreadable(reading.problem)
    upload.choices = replace(reading.choices, day_first=None).to_json()
    return uploads.store(upload)


def sheet_in(upload: Upload) -> Sheet:
    return sheet_of(uploads.reading_of(upload))


def match_names(club: Club, sheet: Sheet, answers: Mapping[str, str]) -> Names:
    return Matching(Register(club), sheet, answers, {}).names
