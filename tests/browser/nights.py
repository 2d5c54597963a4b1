"""A club's night in the server's own database."""

import json

from django.utils import timezone

from accounts.models import User
from leagues.models import Club, Member
from tests.games.tables import session_cookie
from tests.leagues.factories import MemberFactory, NightFactory, seated


def stage(server, names, **options):
    """The first name organises and the next two have accounts. Returns addresses and cookies."""
    script = f"from {__name__} import lay; lay({list(names)!r}, **{options!r})"
    return json.loads(server.shell(script).splitlines()[-1])


def lay(names, games=1, table=False):
    slug = f"evening-{Club.objects.count()}"
    night = NightFactory(season__club__slug=slug, starts_at=timezone.now(), games=games)
    club = night.season.club
    users = [User.objects.create_user(f"{slug}-{n}") for n in range(3)]
    members = [
        MemberFactory(club=club, name=name, user=user, role=role)
        for name, user, role in zip(names, users, ("owner", "member", "member"), strict=False)
    ]
    Member.objects.bulk_create(Member(club=club, name=name) for name in names[3:])
    found = {"night": night.get_absolute_url(), "cookies": [*map(session_cookie, users)]}
    if table:
        found["table"] = seated(night, *members).get_absolute_url()
    print(json.dumps(found))  # noqa: T201


def open_as(page, server, cookie, path):
    name, _, value = cookie.partition("=")
    page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
    page.goto(path)
    return page
