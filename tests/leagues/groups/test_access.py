import pytest
from django.urls import reverse

from leagues.groups.services import groups
from tests.factories import UserFactory
from tests.leagues import routes as club_routes
from tests.leagues.groups import routes
from tests.leagues.groups.family import browser
from tests.leagues.test_every_route import open_routes

OPEN_TO = {"visitor": {*routes.ANYONE}}
OPEN_TO["rival"] = {*OPEN_TO["visitor"], *routes.SIGNED_IN}
OPEN_TO["walter"] = OPEN_TO["grandad"] = {*OPEN_TO["rival"], *routes.MEMBERS.split()}
OPEN_TO["rosa"] = {*OPEN_TO["walter"], *routes.RUNNERS.split()}


def test_every_route_is_listed():
    assert OPEN_TO["rosa"] == routes.NAMES


@pytest.mark.slow
@pytest.mark.parametrize("who", OPEN_TO)
def test_each_person_reaches_exactly_what_they_may(family, who):
    family.visitor, family.rival = None, UserFactory()
    groups.start(family.rival, "Others", "UTC")
    addresses = routes.addresses(family.group, family.member(family.grandad))
    assert open_routes(browser(getattr(family, who)), addresses, routes.NAMES) == OPEN_TO[who]


def test_a_group_has_none_of_a_clubs_pages(family):
    rosa, page = browser(family.rosa), family.group.get_absolute_url()
    by_slug = [
        route.name
        for route in club_routes.urlpatterns
        if [*route.pattern.converters] == ["slug"] and route.name != "club_restore"
    ]
    assert len(by_slug) > 10
    for name in by_slug:
        assert rosa.get(family.url(name)).url == rosa.post(family.url(name)).url == page, name
    invitation = reverse("club_invitation", args=[family.group.club.invite_code])
    assert browser().get(invitation).url == family.group.link
    clubs = rosa.get(reverse("clubs")).text
    assert "You are in no club yet" in clubs
    assert page in clubs
