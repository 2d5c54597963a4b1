"""Everything a club has stored that an Undo should put back, read without the site's help."""

from leagues.models import (
    Adjustment,
    Attendance,
    Chair,
    Club,
    Entry,
    Member,
    Night,
    Placing,
    Season,
    Table,
)


def books():
    adjusted = {}
    for season, member, points in Adjustment.objects.values_list("season", "member", "points"):
        adjusted[season, member] = adjusted.get((season, member), 0) + points
    standing = Placing.objects.filter(result__stands_at__isnull=False)
    queries = {
        Club.objects: "name about public time_zone",
        Member.objects: "id name email role active user reminders",
        Season.objects: "id name best minimum_games divisions ladder closed_at champions finalists",
        Night.objects: "id name starts_at closes_at place games cancelled closed",
        Table.objects: "id night game_number number online published counter result",
        Chair.objects: "table member",
        Attendance.objects: "night member coming checked_in",
        Entry.objects: "season member division",
        standing: "result member place points",
    }
    return {
        "adjustments": {key: points for key, points in adjusted.items() if points},
        **{
            rows.model.__name__: sorted(map(repr, rows.values_list(*columns.split())))
            for rows, columns in queries.items()
        },
    }
