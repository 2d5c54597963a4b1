"""Every route under /clubs/, the least standing that opens it, and an address for each."""

from django.urls import reverse

from leagues.models import JoinRequest, Kind, Step, Upload
from leagues.seasons.services.reminders import token_for
from leagues.urls import urlpatterns

BY_ROLE = {
    "visitor": """club club_ask season night league_table standings night_summary night_screen
        cup_bracket club_news news_post season_teams club_honours club_all_time member_career""",
    "member": """club_own_details club_leave club_members night_rsvp night_print table_score
        season_history export_results own_subs""",
    "organiser": """teams_setup team_new teams_deal teams_paste teams_copy teams_clear team_move
        team_edit team_remove honour_new honours_paste honour_edit honour_remove
        club_renew_invite club_request member_add club_member member_renew_claim
        member_remove member_back member_merge season_new season_settings season_divisions
        season_close season_next season_add_nights season_final season_finalists night_edit
        night_cancel night_check_in night_check_in_expected night_newcomer night_seating night_draw
        night_change night_publish night_discard table_direct night_close renew_standings_link
        season_adjust table_correct import_roster import_sheet import_preview renew_members_code
        season_format cup_entrants cup_withdraw scoring_example
        club_history night_history step_undo season_delete season_restore season_reopen
        night_reopen adjustment_undo club_manage season_manage news_new news_edit news_remove
        season_subs season_fee subs_export subs_account subs_settle subs_remove night_tick""",
    "owner": """club_settings member_role club_delete club_restore""",
}
LEAST_ROLE = {name: role for role, names in BY_ROLE.items() for name in names.split()}
BY_SECRET = [
    "club_invitation",
    "club_claim",
    "season_calendar",
    "shared_standings",
    "shared_teams",
    "reminders_off",
]
NO_CLUB = ["clubs", "club_new"]
NAMES = {pattern.name for pattern in urlpatterns}
ROSTER = b"Name\nAnn Other\nBert Okafor\n"


def addresses(table, night, organiser, unclaimed, stranger, slug=None):
    """By route name. `slug` puts another club's in front of this one's things."""
    season, club = night.season, night.season.club
    things = {
        "seasons": season,
        "teams": season.teams.get_or_create(number=1)[0],
        "honours": club.honours.get_or_create(year=1990, member=unclaimed)[0],
        "nights": night,
        "tables": table,
        "members": unclaimed,
        "requests": JoinRequest.objects.get_or_create(club=club, user=stranger)[0],
        "adjustments": season.adjustments.create(member=unclaimed, points=1, reason="Bonus"),
        "news": club.posts.create(title="Supper", author=organiser, public=True),
        "steps": Step.objects.create(club=club, kind=Kind.CLUB_RESTORED),
        "imports": Upload.objects.create(member=organiser, data=ROSTER),
    }
    codes = {
        "club_invitation": club.invite_code,
        "club_claim": unclaimed.claim_code,
        "season_calendar": season.members_code,
    }
    found = {}
    for route in urlpatterns:
        thing = things.get(str(route.pattern).partition("/")[2].partition("/")[0])
        values = {
            "slug": slug or club.slug,
            "pk": thing and thing.pk,
            "member_pk": unclaimed.pk,
            "code": codes.get(route.name, season.share_code),
            "token": token_for(unclaimed),
        }
        found[route.name] = reverse(
            route.name, kwargs={key: values[key] for key in route.pattern.converters}
        )
    return found
