"""Every route, as owner, organiser, member, another club's organiser and visitor."""

from types import SimpleNamespace

import pytest
from django.db import transaction

from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, NightFactory, played
from tests.leagues.routes import BY_ROLE, BY_SECRET, LEAST_ROLE, NAMES, NO_CLUB, addresses

ROLES = list(BY_ROLE)


@pytest.fixture
def site(db):
    night = NightFactory()
    club = night.season.club
    people = {role: MemberFactory(club=club, role=role, user=UserFactory()) for role in ROLES[1:]}
    people["rival"] = MemberFactory(role="owner", user=UserFactory())
    unclaimed, stranger = MemberFactory(club=club), UserFactory()
    table = played(night, people["member"], unclaimed)

    def routes(who, slug=None):
        uploader = people[who if who in ("owner", "organiser") else "organiser"]
        return addresses(table, night, uploader, unclaimed, stranger, slug)

    return SimpleNamespace(club=club, people=people, routes=routes)


def admitted(client, address, method):
    """Whatever the request changes is undone, so that each route meets the same club."""
    with transaction.atomic():
        response = getattr(client, method)(address)
        transaction.set_rollback(True)
    assert response.status_code < 500
    if response.status_code == 405:
        return None
    to_sign_in = response.headers.get("Location", "").startswith("/accounts/")
    return response.status_code not in (403, 404) and not to_sign_in


def open_routes(client, routes, names):
    return {
        name
        for name in names
        if any([admitted(client, routes[name], "get"), admitted(client, routes[name], "post")])
    }


def test_every_route_is_listed():
    assert {*LEAST_ROLE, *BY_SECRET, *NO_CLUB} == NAMES


@pytest.mark.parametrize("public", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("who", ["owner", "organiser", "member", "rival", "visitor"])
def test_each_person_reaches_exactly_what_their_role_allows(client, site, who, public):
    site.club.public = public
    site.club.save()
    if who != "visitor":
        client.force_login(site.people[who].user)
    standing = ROLES.index(who) if who in ROLES else 0
    expected = {name for name, least in LEAST_ROLE.items() if ROLES.index(least) <= standing}
    if not standing and not public:
        expected = set()

    assert open_routes(client, site.routes(who), LEAST_ROLE) == expected


def test_owning_one_club_opens_nothing_of_another_under_its_address(client, site):
    rival = site.people["rival"]
    client.force_login(rival.user)
    routes = site.routes("rival", slug=rival.club.slug)
    with_an_id = [
        name for name in LEAST_ROLE if any(part.isdigit() for part in routes[name].split("/"))
    ]

    assert len(with_an_id) > 30
    # These two say "already dealt with" for anything that is not the club's own.
    assert open_routes(client, routes, with_an_id) == {"club_request", "import_preview"}
    client.post(routes["club_request"], {"approve": ""})
    assert site.club.requests.count() == 1
    assert rival.club.members.count() == 1
    assert client.get(routes["import_preview"]).url == rival.club.get_absolute_url()


def test_a_secret_link_works_for_whoever_holds_it_and_a_guess_does_not(client, site):
    client.force_login(site.people["rival"].user)
    routes = site.routes("rival")
    for name in BY_SECRET:
        head, _, secret = routes[name].rstrip("/").rpartition("/")
        guess = routes[name].replace(f"{head}/{secret[:4]}", f"{head}/0000")
        assert client.get(routes[name]).status_code == 200, name
        assert client.get(guess).status_code == 404, name
