"""Where a tournament's hidden club meets the rest of the site."""

from django.urls import reverse

from leagues.models import Tournament
from leagues.nights.services.online import title_of
from leagues.tournaments.services import entries
from leagues.tournaments.services.change import whole
from tests.factories import UserFactory
from tests.leagues.factories import ClubFactory, MemberFactory
from tests.leagues.tournaments.evening import Evening, browser


def test_a_game_leads_only_members_to_their_clubs_tournament(clock):
    club, users = ClubFactory(), UserFactory.create_batch(3)
    for user in users:
        MemberFactory(club=club, user=user)
    evening = Evening(clock, maker=users[0], for_club=club)
    for user in users:
        entries.enter(evening.now, user)
    [game] = evening.start(present=users).games()

    assert title_of(game, users[1]).link == evening.url()
    assert title_of(game, UserFactory()).link == ""


def test_the_admin_lists_no_tournament_as_a_club(clock):
    Evening(clock, players=1)
    staff = browser(UserFactory(is_staff=True, is_superuser=True))
    for model in ("club", "member"):
        assert (
            staff.get(reverse(f"admin:leagues_{model}_changelist")).context["cl"].result_count == 0
        )


def test_skipping_a_week_counts_as_scheduling_one(clock):
    maker = browser(Evening(clock, weekly=True).maker)
    for _ in range(12):
        cancel = reverse("tournament_cancel", args=[whole().get(state="coming").club.slug])
        maker.post(cancel, {"keep_weekly": "1"})
    assert Tournament.objects.count() == 11
