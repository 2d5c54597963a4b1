import json

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

LAID_ON = """
from datetime import timedelta
from django.utils import timezone
from leagues.tournaments.services import entries, scheduling
from tests.factories import UserFactory
from tests.games.tables import session_cookie
from tests.leagues.factories import ClubFactory, MemberFactory
club = ClubFactory(slug="socket-entrants")
people = [UserFactory(username=f"SocketEntrant{n}") for n in range(4)]
terms = scheduling.Terms("Soon", timezone.now() + timedelta(hours=2), for_club=club)
made = scheduling.lay_on(people[0], terms, "UTC")
for user in people[:3]:
    MemberFactory(club=club, user=user)
    entries.enter(made, user)
print(made.night_id, session_cookie(people[1]), session_cookie(people[3]))
"""
STARTED = """
from django.utils import timezone
from leagues.models import Night, Tournament
Night.objects.filter(pk={0}).update(starts_at=timezone.now())
Tournament.objects.filter(night={0}).update(due_at=timezone.now())
"""


@pytest.mark.slow
def test_an_entrant_hears_of_their_table_and_an_outsider_hears_nothing(server):
    night, entrant, outsider = server.shell(LAID_ON).split()[-3:]

    def opened(cookie):
        address = f"ws://127.0.0.1:{server.port}/ws/tournaments/{night}/"
        return connect(
            address, origin=server.url, additional_headers={"Cookie": cookie}, proxy=None
        )

    with pytest.raises(InvalidStatus):
        opened(outsider)
    with opened(entrant) as socket:
        first = frame = json.loads(socket.recv(20))
        assert "/games/" not in first["cards"][0]
        server.shell(STARTED.format(night))
        while "Your table is ready" not in frame["cards"][0]:
            frame = json.loads(socket.recv(20))
        assert frame["stamp"] != first["stamp"]
