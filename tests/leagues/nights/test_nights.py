from random import Random

import pytest
from django.urls import reverse

from core.refusal import Refusal
from games.models import Game
from leagues.models import Member, Result
from leagues.nights.services import check_in, draws, reseat
from leagues.standings.services import results
from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, NightFactory, played, seated

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    return NightFactory()


@pytest.fixture
def organiser(client, night):
    client.force_login(member(night, account=True, role=Member.Role.ORGANISER).user)
    return client


def member(night, account=False, **fields):
    return MemberFactory(club=night.season.club, user=UserFactory() if account else None, **fields)


def arrivals(night, count, way="room"):
    members = [member(night, account=way == "online") for _ in range(count)]
    for each in members:
        check_in.check_in(night, each, way)
    return members


def version(night):
    night.refresh_from_db()
    return night.version


def publish(night, games=1):
    draws.draw_night(night, version(night), games, Random(0))
    draws.publish(night, version(night))


def tables(night):
    return [[chair.member for chair in table.chairs.all()] for table in night.tables.all()]


def url(name, night, *more):
    return reverse(name, args=[night.season.club.slug, night.pk, *more])


def post(client, name, night, /, **data):
    data = {"version": version(night), **data}
    return client.post(url(name, night), data, follow=True, HTTP_REFERER=url("night", night)).text


def test_an_organiser_runs_a_mixed_night(organiser, night):
    arrivals(night, 3, "online")
    for _ in range(3):
        night.attendance.create(member=member(night), coming="room")
    assert "Checked in 3" in post(organiser, "night_check_in_expected", night)
    page = post(organiser, "night_newcomer", night, name="Zoë")
    assert "1 table of 4 in the room, 1 table of 3 online" in page
    assert "Publish" in post(organiser, "night_draw", night, games=1)
    assert "are published" in post(organiser, "night_publish", night)
    room, online = night.tables.all()
    assert (room.game, online.game.seats.count()) == (None, 3)
    assert organiser.get(url("night_print", night)).text.count("Zoë") == 2


def test_members_see_no_draft_and_then_their_own_table_first(client, night):
    me = member(night, account=True)
    check_in.check_in(night, me, "room")
    other = arrivals(night, 3)[0]
    client.force_login(me.user)
    draws.draw_night(night, 0, 1, Random(0))
    assert other.name not in client.get(url("night", night)).text
    draws.publish(night, 1)
    assert "Your table" in client.get(url("night", night)).text


def test_a_tap_replaces_only_its_row_and_online_needs_an_account(organiser, night):
    address = url("night_check_in", night, member(night).pk)
    page = organiser.post(address, {"way": "online"}, HTTP_HX_REQUEST="true").text
    assert "has no account" in page
    assert "<html" not in page
    assert check_in.present(night) == []


def test_everyone_who_said_yes_leaves_those_marked_out(night):
    night.attendance.create(member=member(night), coming="room", checked_in="absent")
    night.attendance.create(member=member(night), coming="online")
    assert check_in.check_in_expected(night) == 0


def test_the_perfect_schedule_carries_on_from_night_to_night(night):
    members = arrivals(night, 16)
    publish(night, games=2)
    later = NightFactory(season=night.season)
    for each in members:
        check_in.check_in(later, each, "room")
    publish(later, games=3)
    assert list(draws.history_of(night.season).meetings.values()) == [1] * 120


def test_a_final_seats_the_finalists(night):
    members = arrivals(night, 6)
    played(night, *members)
    final = NightFactory(season=night.season, final=True)
    publish(final)
    assert [set(table) for table in tables(final)] == [set(members[:4])]


def test_a_second_organiser_cannot_silently_undo_the_first(night):
    arrivals(night, 8)
    draws.draw_night(night, 0, 1, Random(0))
    before = tables(night)
    with pytest.raises(Refusal, match="changed while you were looking"):
        draws.draw_night(night, 0, 1, Random(1))
    assert tables(night) == before


def test_a_late_arrival_takes_the_empty_chair(night):
    arrivals(night, 7)
    publish(night)
    full, short = tables(night)
    reseat.arrive(night, version(night), late := member(night), "room")
    assert tables(night) == [full, [*short, late]]


def test_a_sixth_player_splits_the_table(night):
    arrivals(night, 5)
    publish(night)
    reseat.arrive(night, version(night), member(night), "room")
    assert [len(table) for table in tables(night)] == [3, 3]


def test_late_arrivals_wait_for_each_other_once_every_table_has_started(night):
    played(night, *(early := arrivals(night, 3)))
    first, second = member(night), member(night)
    assert "no table can take them" in reseat.arrive(night, 0, first, "room")
    reseat.arrive(night, 1, second, "room")
    assert tables(night) == [early, [second, first]]


def test_someone_left_alone_joins_another_table(night):
    a, b, *others = arrivals(night, 5)
    seated(night, a, b)
    seated(night, *others)
    reseat.leave(night, 0, a)
    assert tables(night) == [[*others, b]]


def test_a_substitute_takes_only_the_games_not_yet_played(night):
    leaver, *_ = members = arrivals(night, 4)
    publish(night, games=2)
    places = {each.pk: place for place, each in enumerate(members, 1)}
    results.enter(night.tables.first(), places, Result.Source.ENTERED)
    reseat.substitute(night, version(night), leaver, stand_in := member(night))
    first, second = tables(night)
    assert set(first) == set(members)
    assert set(second) == {stand_in, *members[1:]}


def test_an_online_game_follows_its_table_until_it_is_dealt(night):
    leaver, stays, _ = arrivals(night, 3, "online")
    publish(night)
    reseat.substitute(night, version(night), leaver, stand_in := member(night, account=True))
    table = night.tables.get()
    assert table.game.seats.filter(user=stand_in.user).exists()
    Game.objects.update(status=Game.Status.PLAYING)
    with pytest.raises(Refusal, match="has started"):
        reseat.swap(night, version(night), 1, stays, stand_in)


def test_a_table_switches_between_online_and_the_room(organiser, night):
    arrivals(night, 3, "online")
    publish(night)
    post(organiser, "night_change", night, switch=night.tables.get().pk)
    assert night.tables.get().game is None
    post(organiser, "night_change", night, switch=night.tables.get().pk)
    assert night.tables.get().game.seats.count() == 3


def test_ticked_names_are_swapped_and_moved(organiser, night):
    a, b, c, d, e, f = arrivals(night, 6)
    one, two = seated(night, a, b, c), seated(night, d, e, f)
    ticked = [one.chairs.first().pk, two.chairs.first().pk]
    post(organiser, "night_change", night, do="swap", chairs=ticked)
    post(organiser, "night_change", night, move_to=two.pk, chairs=[one.chairs.last().pk])
    assert tables(night) == [[d, b], [a, e, f, c]]


@pytest.mark.parametrize(
    "data",
    [{}, {"do": "swap"}, {"chairs": "x"}, {"chairs": "9" * 30}, {"seat": "0"}, {"version": "x"}],
)
def test_a_bad_change_gets_a_sentence(organiser, night, data):
    seated(night, *arrivals(night, 3))
    assert 'role="alert"' in post(organiser, "night_change", night, **data)
    assert version(night) == 0


def test_a_closed_night_cannot_be_reseated():
    night = NightFactory(closed=True)
    with pytest.raises(Refusal, match="closed"):
        reseat.arrive(night, 0, member(night), "room")


def test_a_late_arrival_is_seated_from_their_row_once_tables_are_published(organiser, night):
    early, late = arrivals(night, 3), member(night, name="Tom")
    assert "Seat Tom" not in organiser.get(url("night", night)).text
    publish(night)
    page = organiser.get(url("night", night)).text
    assert 'aria-label="Seat Tom"' in page
    assert f'Seat {early[0]}"' not in page
    page = post(organiser, "night_change", night, seat=late.pk, from_check_in="")
    assert "Tom joins table 1" in page
    assert "Late arrivals" in page
    assert "Seat Tom" not in page
    assert late in [row.member for row in check_in.present(night)]


def test_a_late_arrival_who_said_online_is_seated_online(organiser, night):
    arrivals(night, 3)
    arrivals(night, 3, "online")
    publish(night)
    night.attendance.create(member=(late := member(night, True, name="Tom")), coming="online")
    assert "Seat Tom online" in organiser.get(url("night", night)).text
    post(organiser, "night_change", night, seat=late.pk)
    assert late.chairs.get().table.online


def test_a_lone_online_player_is_offered_a_video_call(organiser, night):
    (away,) = arrivals(night, 1, "online")
    for _ in range(3):
        check_in.check_in(night, member(night, account=True), "room")
    page = organiser.get(url("night", night)).text
    assert f"{away} can join a table in the room by video call" in page
    assert f'formaction="{url("night_check_in", night, away.pk)}" name="way" value="room"' in page


@pytest.mark.parametrize(
    ("size", "others", "waiting", "after"),
    [
        (4, [4], 1, [3, 4]),
        (4, [4, 2], 0, [4, 4]),
        (4, [3, 4], 0, [3, 3, 3]),
        (4, [3, 3], 0, [5, 3]),
        (3, [3, 3], 0, [4, 4]),
    ],
)
def test_a_table_left_with_two_is_offered_the_least_upheaval(
    organiser, night, size, others, waiting, after
):
    night.season.table_size = size
    night.season.save()
    leaver, *_ = three = arrivals(night, 3)
    short = seated(night, *three)
    for count in others:
        seated(night, *arrivals(night, count))
    arrivals(night, waiting)
    assert "Table 1 has only two players" in post(
        organiser, "night_change", night, unseat=leaver.pk
    )
    assert [len(table) for table in tables(night)] == [2, *others]
    assert "only two" not in post(organiser, "night_change", night, mend=short.pk)
    assert [len(table) for table in tables(night)] == after


def test_a_table_of_two_takes_nobody_from_online_or_from_a_table_in_play(organiser, night):
    short = seated(night, *arrivals(night, 2))
    played(night, *arrivals(night, 4))
    seated(night, *arrivals(night, 4, "online"), online=True)
    assert "only two" not in organiser.get(url("night_seating", night)).text
    assert "no longer a move" in post(organiser, "night_change", night, mend=short.pk)
