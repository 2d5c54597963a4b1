"""The desk's routes, and a site on which each has something to show."""

from django.urls import reverse

from games.services import absence, chat
from hosting.models import Report, StaffAction
from hosting.moderation import actions, reports, site_changes
from tests.factories import UserFactory
from tests.games.tables import HIGH, LOW, load, started
from tests.leagues.factories import MemberFactory

FOR_ADMINISTRATORS = ("host_settings", "host_page")
ROUTES = (
    *("host", "host_health", "host_mail", "host_invitations", "host_reports", "host_report"),
    *("host_people", "host_person", "host_log", "host_undo", *FOR_ADMINISTRATORS),
)


def rated_game(loser, winner):
    game = started(LOW, HIGH, players=[loser, winner], rated=True, turn_seconds=30)
    absence.resign(game.id, loser.pk, 1)
    return game


def fill(boss):
    """Returns an address for each route."""
    victim, bully, other = (UserFactory(display_name=name) for name in ("Edie", "Rude Rex", "Des"))
    rated_game(victim, bully)
    game = started(LOW, HIGH, players=[victim, bully])
    chat.say(game.id, bully.pk, "You are hopeless at this")
    lines = reports.chat_at(load(game))
    reports.about_a_message(victim, game.id, lines, lines[0]["number"], "He keeps on")
    reports.about_a_player(victim, bully, Report.Kind.NAME, "")
    club = MemberFactory(user=bully, role="owner", club__public=True).club
    reports.about_a_club(victim, club, "Look at its description")
    actions.warn(boss, bully, "Be civil")
    actions.silence(boss, other, "Spam", 1)
    actions.suspend(boss, UserFactory(), "Abuse", 7)
    site_changes.invite(boss, "The Tuesday lot", 5, 7)
    site_changes.change_settings(boss, {"contact": "Ann, ann@example.org"})
    arguments = {
        "host_report": [Report.objects.earliest("pk").pk],
        "host_person": [bully.pk],
        "host_undo": [StaffAction.objects.earliest("pk").pk],
        "host_page": ["terms"],
    }
    return {name: reverse(name, args=arguments.get(name)) for name in ROUTES}
