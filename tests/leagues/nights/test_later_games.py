"""Online tables on a night of two games, and those who miss a deal."""

from datetime import timedelta

import pytest
from django.utils import timezone

from core.jobs.running import run_due
from core.refusal import Refusal
from games.services import events, seating
from leagues.change import changing_season
from leagues.nights.cards import card_of
from leagues.nights.services import in_person, online
from leagues.nights.services.no_shows import GRACE
from lobby import lists
from tests.factories import UserFactory
from tests.games.tables import load
from tests.leagues.factories import FIRST_NIGHT, MemberFactory, NightFactory, seated
from tests.leagues.nights.test_online import resign, sit

pytestmark = pytest.mark.django_db(transaction=True)  # deadlines follow each commit


@pytest.fixture
def night(time_machine):
    time_machine.move_to(FIRST_NIGHT, tick=False)
    return NightFactory(games=2)


@pytest.fixture
def members(night):
    return [MemberFactory(club=night.season.club, user=UserFactory()) for _ in range(4)]


@pytest.fixture
def users(members):
    return [member.user for member in members]


def online_table(night, game_number, *members):
    with changing_season(night.season_id):
        table = seated(night, *members, online=True, game_number=game_number)
        online.sync_game(table)
    return table


def deadline(table):
    run_due()
    return load(table.game).game.no_show_at


def test_game_two_waits_for_whoever_is_still_in_game_one(night, members, users, time_machine):
    slow, quick = online_table(night, 1, *members[:2]), online_table(night, 1, *members[2:])
    second = online_table(night, 2, *members)
    assert (deadline(slow), deadline(second)) == (FIRST_NIGHT + GRACE, FIRST_NIGHT + 2 * GRACE)
    sit(slow, *users[:2])
    sit(quick, *users[2:])
    assert deadline(second) is None
    resign(quick, users[2])
    time_machine.shift(timedelta(minutes=50))
    sit(second, *users[2:])
    with pytest.raises(Refusal, match="too early"):
        seating.start(second.game_id, users[2].pk)
    resign(slow, users[0])
    assert deadline(second) == timezone.now() + GRACE
    time_machine.shift(GRACE)
    sit(second, *users[2:])
    seating.start(second.game_id, users[2].pk)
    assert load(second.game).playing


def test_game_two_waits_for_a_slip_from_the_room(night, members, client, time_machine):
    first, second = seated(night, *members[:2]), online_table(night, 2, *members[1:])
    assert deadline(second) is None
    client.force_login(members[1].user)
    assert "earlier game with no result" in client.get(second.get_absolute_url()).text
    assert "after all your earlier games" in client.get(second.game.get_absolute_url()).text
    time_machine.shift(timedelta(hours=1))
    for member in members[:2]:
        in_person.enter_order(first, member, {members[0].pk: 1, members[1].pk: 2})
    assert deadline(second) == timezone.now() + GRACE


def test_a_no_show_is_not_playing_and_holds_nobody_up(night, members, users, client):
    first, second = online_table(night, 1, *members[:3]), online_table(night, 2, *members[2:])
    sit(first, *users[:2])
    events.start_now(first.game_id)
    first.refresh_from_db()
    assert [line.note for line in card_of(first).lines] == ["", "", "Missed the deal"]
    assert deadline(second) == FIRST_NIGHT + GRACE
    for user, offered in ((users[0], True), (users[2], False)):
        client.force_login(user)
        page = client.get(first.get_absolute_url()).text
        assert ("Go to your game" in page, "dealt without you" in page) == (offered, not offered)


def test_the_lobby_lists_a_nights_games_in_the_order_of_play(night, members, users, time_machine):
    tables = {}
    for number in (2, 1, 3):
        tables[number] = online_table(night, number, *members[:2])
        time_machine.shift(timedelta(seconds=1))
    in_order = [tables[number].game_id for number in (1, 2, 3)]
    rows = lists.your_games(users[0].pk)
    assert [row.game_id for row in rows] == in_order
    assert [row.needs_you for row in rows] == [True, False, False]
    sit(tables[1], *users[:2])
    run_due()
    for user in users[:2]:
        assert [row.game_id for row in lists.your_games(user.pk)] == in_order
