from leagues.models.alias import Alias
from leagues.models.club import Club, JoinRequest, Member
from leagues.models.night import Attendance, Chair, Night, Table
from leagues.models.results import Adjustment, Placing, Result
from leagues.models.season import Entry, Season
from leagues.models.step import Kind, Step
from leagues.models.upload import SheetShape, Upload

__all__ = [
    "Adjustment",
    "Alias",
    "Attendance",
    "Chair",
    "Club",
    "Entry",
    "JoinRequest",
    "Kind",
    "Member",
    "Night",
    "Placing",
    "Result",
    "Season",
    "SheetShape",
    "Step",
    "Table",
    "Upload",
]
