from leagues.models.alias import Alias
from leagues.models.club import Club, JoinRequest, Member
from leagues.models.group import Group, GroupGame
from leagues.models.honour import Honour, SeasonSummary
from leagues.models.night import Attendance, Chair, Night, Table
from leagues.models.post import Post
from leagues.models.results import Adjustment, Placing, Result
from leagues.models.season import Entry, Season
from leagues.models.step import Kind, Step
from leagues.models.subs import Fee, Payment
from leagues.models.team import Team, TeamRule, TeamSpell
from leagues.models.tournament import Tournament, Trophy
from leagues.models.upload import SheetShape, Upload

__all__ = [
    "Adjustment",
    "Alias",
    "Attendance",
    "Chair",
    "Club",
    "Entry",
    "Fee",
    "Group",
    "GroupGame",
    "Honour",
    "JoinRequest",
    "Kind",
    "Member",
    "Night",
    "Payment",
    "Placing",
    "Post",
    "Result",
    "Season",
    "SeasonSummary",
    "SheetShape",
    "Step",
    "Table",
    "Team",
    "TeamRule",
    "TeamSpell",
    "Tournament",
    "Trophy",
    "Upload",
]
