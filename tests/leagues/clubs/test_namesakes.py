import pytest
from django.urls import reverse

from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, NightFactory, played, seated


@pytest.mark.parametrize(
    "route", ["standings", "night", "night_seating", "night_print", "night_summary", "league_table"]
)
def test_two_members_with_one_name_are_told_apart(db, client, route):
    night = NightFactory()
    club, user = night.season.club, UserFactory()
    daves = [MemberFactory(club=club, name="Dave", user=user, role="owner")]
    daves.append(MemberFactory(club=club, name="Dave"))
    played(night, *daves)
    table = seated(night, *daves, game_number=2)
    client.force_login(user)
    about = {"standings": night.season, "league_table": table}.get(route, night)
    page = client.get(reverse(route, args=[club.slug, about.pk])).text
    assert f"Dave (@{user.username})" in page
    assert f"Dave (no. {daves[1].pk})" in page
    assert ">Dave<" not in page
    assert "Dave: room" not in page
