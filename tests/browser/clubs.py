"""The demo club in the server's own database, and the address of each of its pages."""

import json
from random import Random

from accounts.models import User
from leagues import demo
from leagues.models import Club, Table
from tests.games.tables import session_cookie
from tests.leagues.routes import addresses


def stage(server):
    """Returns {"cookie": the owner's, route name: address, ...}."""
    return json.loads(server.shell(f"from {__name__} import lay; lay()").splitlines()[-1])


def lay():
    players = [User.objects.create_user(f"Lantern{n}") for n in range(demo.WITH_ACCOUNTS + 1)]
    demo.add_club(players[:-1], Random(31))
    club = Club.objects.get(slug=demo.SLUG)
    table = Table.objects.filter(night__season__club=club, online=False).last()
    night = table.night.season.nights.filter(closed=False).first()
    owner, unclaimed = club.members.get(role="owner"), club.members.filter(user=None).first()
    found = addresses(table, night, owner, unclaimed, players[-1])
    found["night_summary"] = found["night_summary"].replace(f"/{night.pk}/", f"/{table.night_id}/")
    print(json.dumps(found | {"cookie": session_cookie(players[0])}))  # noqa: T201
