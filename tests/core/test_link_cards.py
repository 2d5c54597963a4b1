"""What a chat app learns when it fetches a pasted link, with no sign-in."""

import re
from html import unescape

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from games.services import seating
from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, SeasonFactory

pytestmark = pytest.mark.django_db


def card(client, path):
    html = client.get(path, follow=True).text
    found = re.findall(r'property="og:(\w+)" content="([^"]*)"', html)
    return {name: unescape(content) for name, content in found}


def test_the_front_page_has_a_title_a_description_and_a_picture(client):
    shown = card(client, "/")
    assert shown["title"] == "Thirty-One"
    assert "card game 31" in shown["description"]
    assert finders.find(shown["image"].removeprefix("http://testserver/static/"))


def test_a_tables_link_is_an_invitation_that_names_nobody(client):
    room = seating.open_table(UserFactory(username="Rosalind"), size=2)
    shown = card(client, room.get_absolute_url())
    assert shown["title"] == "You’re invited to a game of 31"
    assert "Rosalind" not in repr(shown)


@pytest.mark.parametrize("public", [True, False])
def test_only_a_public_club_is_named(client, public):
    name = 'The "Crown" & <Anchor>'
    season = SeasonFactory(club__name=name, club__public=public)
    member = MemberFactory(club=season.club, name="Rosalind")
    for path in (
        season.club.get_absolute_url(),
        reverse("shared_standings", args=[season.share_code]),
        reverse("club_invitation", args=[season.club.invite_code]),
        reverse("club_claim", args=[member.claim_code]),
    ):
        shown = card(client, path)
        assert (shown["title"] == name) == public == ("Crown" in repr(shown)), path
        assert "Rosalind" not in repr(shown)
