"""The same untidy evenings, with a cup or Swiss, teams, own scoring, news, honours and subs."""

from random import Random

import pytest
from django.urls import reverse
from hypothesis.stateful import rule

from leagues.models import Fee, Season, Team
from leagues.nights.services import draws
from tests.leagues.factories import SeasonFactory
from tests.leagues.history.test_any_order import SEEDS, TYPED, Evening, each, pressed, run

NEW_SUBJECTS = ("tonight", "teams", "transfers", "honours", "news", "subs", "accounts")
NEW_ACTIONS = """season_format cup_entrants cup_withdraw team_new team_edit team_move team_remove
    teams_setup teams_deal teams_paste teams_clear honour_new honours_paste honour_edit
    honour_remove news_new news_edit news_remove season_fee subs_account subs_settle subs_remove
    night_tick"""


class ClubLife(Evening):
    subjects = (
        *("merges", "members", "season", "corrections", "steps", "lives"),
        *("tonight", "seating", "order", "format", "teams", "transfers", "honours") * 2,
        *("news", "subs", "accounts"),
    )
    typed = TYPED | {
        "title": ("Supper", "The Shield"),
        "year": (1987, 2001),
        "amount": (2, "1,50"),
        "lines": ("1990 Bert & Alf Harris", "Kings: Cleo, Dan"),
        "lives": (0, 1, 2),
        "thirty_ones": (0, 1),
        "reason": ("Misread",),
    }

    def get_ready(self, seed, published):
        rng, club = Random(seed), self.season.club
        self.season.scoring = {"turning_up": "1", "lives": "0.5", "thirty_ones": "2"}
        self.season.save()
        style = self.rng.choice([Season.Format.CUP, Season.Format.SWISS])
        if not pressed["cup_entrants"]:  # which only a cup that is not drawn yet offers
            style, published = Season.Format.CUP, False
        self.season = season = SeasonFactory(
            club=club, format=style, table_size=3, through=1, scoring=self.season.scoring
        )
        self.night.season = season
        self.night.save()
        members = list(club.members.all())
        fee = Fee.objects.create(season=season, per="night", amount=2, currency="GBP")
        members[0].payments.create(fee=fee, amount=2)
        for number in (1, 2):
            team = season.teams.create(number=number)
            for member in members[2 * number : 2 * number + 2]:
                season.team_spells.create(member=member, team=team)
        club.honours.create(year=1999, member=members[4])
        club.posts.create(title="Quiz night", author=members[0])
        if published:
            draws.draw_night(self.night, 0, 1, rng)
            draws.publish(self.night, 1)

    @rule(seed=SEEDS)
    def an_organiser_tries_what_nobody_has(self, seed):
        """Chance alone would leave some actions out."""
        rng, pages = self.chance(seed), self.pages()
        for subject in ("format", *rng.sample(NEW_SUBJECTS, 3)):
            if pages[subject] and (untried := set(NEW_ACTIONS.split()) - set(+pressed)):
                tab = self.people[0].go(rng.choice(pages[subject]), or_turned_away=True)
                self.press(rng, tab, twice=True, regret=True, only=untried)

    def pages(self):
        club = self.season.club
        seasons = Season.objects.filter(club=club)
        current = seasons.filter(pk=self.season.pk)
        cups = seasons.filter(format=Season.Format.CUP)
        members = club.members.all()

        def by_member(route):
            pairs = ((season.pk, member.pk) for season in current for member in members[:5])
            return [reverse(route, args=[club.slug, *pair]) for pair in pairs]

        def in_club(route, things):
            return [reverse(route, args=[club.slug, thing.pk]) for thing in things]

        pages = super().pages()
        return pages | {
            "format": each(seasons, "season_format")
            + each(cups, "cup_entrants", "cup_entrants", "cup_bracket"),
            "teams": each(current, "teams_setup", "team_new", "teams_deal", "teams_paste")
            + each(seasons, "teams_setup", "season_teams"),
            "transfers": by_member("team_move")
            + in_club("team_edit", Team.objects.filter(season__in=seasons)) * 2,
            "honours": each([club], "club_honours", "club_all_time", "honour_new", "honours_paste")
            + in_club("honour_edit", club.honours.all()) * 2
            + each(members[:1], "member_career"),
            "news": each([club], "club_news", "news_new")
            + in_club("news_post", club.posts.all())
            + in_club("news_edit", club.posts.all()),
            "subs": each(current, "season_subs", "season_fee") + each([club], "own_subs"),
            "accounts": by_member("subs_account"),
        }


@pytest.mark.slow
def test_many_untidy_evenings_of_club_life(db):
    run(ClubLife, examples=12, steps=30)
    assert pressed["undone"]
    assert " ".join(sorted(set(NEW_ACTIONS.split()) - set(+pressed))) == ""
