"""A group on a running server. `stage` runs in that server's shell."""

import json
from datetime import time

from leagues.groups.services import groups
from tests.factories import GuestFactory, UserFactory
from tests.games.tables import session_cookie
from tests.leagues.groups.family import won_by
from tests.leagues.groups.routes import addresses


def stage():
    runner, guest = UserFactory(username="GroupRunner"), GuestFactory(username="guest.ofagroup")
    game = won_by(guest, runner, house_rules={})
    group = groups.keep(game.id, runner, "Sunday family table", "Europe/London")
    groups.change(group, weekday=6, time=time(18))
    return json.dumps([session_cookie(runner), addresses(group, guest.memberships.get())])
