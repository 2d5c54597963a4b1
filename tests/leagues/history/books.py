"""Everything a club has stored that an Undo should put back, read without the site's help."""

from leagues.models import (
    Adjustment,
    Attendance,
    Chair,
    Club,
    Entry,
    Fee,
    Honour,
    Member,
    Night,
    Payment,
    Placing,
    Post,
    Season,
    Table,
    Team,
    TeamRule,
    TeamSpell,
)


def books():
    adjusted = {}
    for season, member, points in Adjustment.objects.values_list("season", "member", "points"):
        adjusted[season, member] = adjusted.get((season, member), 0) + points
    standing = Placing.objects.filter(result__stands_at__isnull=False)
    queries = {
        Club.objects: "name about public time_zone",
        Member.objects: "id name email role active user reminders",
        Season.objects: "id name format best minimum_games divisions ladder scoring closed_at "
        "through seeding champions finalists",
        Night.objects: "id name starts_at closes_at place games cancelled closed",
        Table.objects: "id night game_number number online published counter result",
        Chair.objects: "table member",
        Attendance.objects: "night member coming checked_in",
        Entry.objects: "season member division seed listed withdrawn",
        standing: "result member place points lives rounds thirty_ones typed",
        Team.objects: "id season number name",
        TeamSpell.objects: "season member team after",
        TeamRule.objects: "season best",
        Honour.objects: "club year cup title member name",
        Post.objects: "club title body public",
        Fee.objects: "season per amount currency earlier",
        Payment.objects: "fee member sort amount night note",
    }
    return {
        "adjustments": {key: points for key, points in adjusted.items() if points},
        **{
            rows.model.__name__: sorted(map(repr, rows.values_list(*columns.split())))
            for rows, columns in queries.items()
        },
    }
