"""Teams, honours, posts and subs follow a member through a merge, and into their download."""

import pytest
from django.utils import timezone

from leagues.clubs.services import merging, personal_data
from leagues.history.services.undo import undo
from leagues.models import Fee, Season, Step
from tests.leagues.factories import MemberFactory, NightFactory, played
from tests.leagues.history.books import books


@pytest.fixture
def spare(spring):
    club, member = spring.club, MemberFactory(club=spring.club)
    member.team_spells.create(season=spring, team=spring.teams.create(number=1, name="Aces"))
    member.honours.create(club=club, year=1998, title="Shield")
    member.posts.create(club=club, title="Quiz night")
    fee = Fee.objects.create(season=spring, per="season", amount=10, currency="GBP")
    member.payments.create(fee=fee, amount="7.50")
    return member


def test_the_download_has_what_a_merged_record_had(spring, owner, spare):
    merging.merge(owner.member, spare)

    [club] = personal_data.collect(owner.member.user)["clubs"]
    assert club["teams"] == [{"season": spring.name, "team": "Aces"}]
    assert club["honours"] == [{"year": 1998, "title": "Shield", "cup": False}]
    assert [post["title"] for post in club["posts"]] == ["Quiz night"]
    assert [(line["amount"], line["currency"]) for line in club["subs"]] == [("7.50", "GBP")]


def test_the_download_has_nothing_of_anyone_elses(owner, spare):
    [club] = personal_data.collect(owner.member.user)["clubs"]
    assert club["teams"] == club["honours"] == club["posts"] == club["subs"] == []


def test_the_kept_records_team_stands_until_the_merge_is_undone(spring, owner, spare):
    kings = spring.teams.create(number=2, name="Kings")
    owner.member.team_spells.create(season=spring, team=kings)
    before = books()

    merging.merge(owner.member, spare)
    assert [spell.team for spell in spring.team_spells.all()] == [kings]

    undo(Step.objects.last(), owner.member)
    assert books() == before


def test_a_merge_leaves_a_closed_seasons_teams_alone(spring, owner, spare):
    played(NightFactory(season=spring, closed=True), owner.member, MemberFactory(club=spring.club))
    Season.objects.update(closed_at=timezone.now())

    merging.merge(owner.member, spare)
    assert [spell.member for spell in spring.team_spells.all()] == [spare]
