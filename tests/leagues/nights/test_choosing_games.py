"""A seating change touches the games that it names, warnings have cures, and all can be undone."""

import re

import pytest

from leagues.clubs.services import members
from leagues.models import Step
from leagues.nights.services import check_in, closing_time, online, reseat
from tests.leagues.factories import MemberFactory

GAME_1, GAME_2 = ["ABCD", "EFGH"], ["ABEF", "CDGH"]


def offered(page):
    return re.findall(r'name="in_games" value="(\d+)"( checked)?', page)


def test_a_leaver_ticked_under_game_2_keeps_game_1_and_is_not_warned_of(room):
    page = room.change(do="leave", chairs=room.chair(2, "A"))
    assert "Ann has left, and is taken out of game 2. Ann is still seated in game 1." in page
    assert (room.seats(1), room.seats(2)) == (GAME_1, ["BEF", "CDGH"])
    assert "still has a seat" not in page
    room.enter(1, 1, "ABCD")
    assert room.order(1, 1) == "ABCD"


def test_a_substitute_ticked_under_game_2_plays_only_that(room):
    page = room.change(do="substitute", chairs=room.chair(2, "A"), stand_in=room["Z"].pk)
    assert "Zoe plays instead of Ann in game 2" in page
    assert (room.seats(1), room.seats(2)) == (GAME_1, ["BEFZ", "CDGH"])
    assert "with no seat" not in page


def test_someone_replaced_in_game_1_alone_has_not_left(room):
    room.change(do="substitute", chairs=room.chair(1, "A"), stand_in=room["Z"].pk, in_games=1)
    assert (room.seats(1), room.seats(2)) == (["BCDZ", "EFGH"], GAME_2)
    assert room["A"].attendance.get().checked_in == "room"


def test_asking_changes_nothing_and_presumes_no_earlier_game(room):
    before = room.state()
    page = room.change("?ask", do="leave", chairs=room.chair(2, "A"))
    assert offered(page) == [("1", ""), ("2", " checked")]
    assert room.state() == before


def test_a_late_arrival_is_seated_in_the_games_chosen(room):
    assert len(offered(room.change("?ask", seat=room["Z"].pk))) == 2
    page = room.change(seat=room["Z"].pk, chosen="", in_games=2)
    assert room.seats(1) == GAME_1
    assert "Z" in "".join(room.seats(2))
    assert "with no seat" not in page


def test_choosing_no_game_is_explained_on_the_seating_page(room):
    assert "Tick at least one game" in room.change(seat=room["Z"].pk, chosen="")
    assert not room["Z"].attendance.exists()


def test_someone_sits_one_game_out_and_is_not_put_back_unasked(room):
    room.change(do="take_out", chairs=room.chair(1, "A"))
    page = room.change(do="take_out", chairs=room.chair(1, "B"))
    assert (room.seats(1), room.seats(2)) == (["CD", "EFGH"], GAME_2)
    assert room["A"].attendance.get().checked_in == "room"
    assert "has only two players" in page
    assert "Move Ann" not in page
    room.change(seat=room["A"].pk)
    assert room.seats(1) == ["ACD", "EFGH"]


def test_a_swap_and_a_move_reach_other_games_only_if_chosen(room):
    room.change(do="swap", chairs=[room.chair(1, "A"), room.chair(1, "G")])
    assert (room.seats(1), room.seats(2)) == (["BCDG", "AEFH"], GAME_2)
    room.change(do="swap", chairs=[room.chair(1, "B"), room.chair(1, "H")], in_games=[1, 2])
    assert (room.seats(1), room.seats(2)) == (["CDGH", "ABEF"], ["AEFH", "BCDG"])
    room.change(move_to=room.table(1, 1).pk, chairs=room.chair(1, "B"), in_games=[1, 2])
    assert (room.seats(1), room.seats(2)) == (["BCDGH", "AEF"], ["ABEFH", "CDG"])


def test_a_name_ticked_under_game_2_is_not_moved_in_game_1(room):
    page = room.change(move_to=room.table(1, 2).pk, chairs=room.chair(2, "A"))
    assert "Nothing was moved" in page
    assert room.seats(1) == GAME_1


def test_seating_someone_twice_says_where_they_sit(room):
    page = room.change(seat=room["A"].pk)
    assert "Ann already has a seat at game 1, table 1 and game 2, table 1." in page
    assert not Step.objects.exists()


@pytest.mark.parametrize("route", ["night", "night_seating"])
def test_a_removed_member_who_holds_seats_is_pointed_out(room, route):
    members.remove(room["A"], room.boss)
    page = room.page(route)
    assert "No longer in the club, but still has a seat" in page
    assert '?in_games=1&amp;in_games=2" name="unseat"' in page
    room.change("?in_games=1&in_games=2", unseat=room["A"].pk)
    assert "still has a seat" not in room.page(route)
    assert not room["A"].chairs.exists()


def test_someone_switched_to_online_is_pointed_out_and_reseated(room):
    for initial in "AG":
        check_in.check_in(room.night, room[initial], "online")
    assert room.page("night").count("Checked in as Online, but has a seat in the room") == 2
    assert "Ann is waiting for a seat in game 2" in room.change(reseat=room["A"].pk)
    page = room.change(reseat=room["G"].pk)
    assert "but has a seat" not in page
    assert room.seats(1) == ["BCD", "EFH", "AG"]
    assert room.table(2, 3).game.seats.count() == 2


def test_a_finalist_is_not_reseated_away_from_the_final(room):
    room.night.final = True
    room.night.save()
    check_in.check_in(room.night, room["A"], "online")
    assert 'name="reseat"' not in room.page("night_seating")
    assert "Switch the whole of it" in room.change(reseat=room["A"].pk)
    assert room.seats(1) == GAME_1


@pytest.mark.parametrize("route", ["night", "night_seating"])
def test_a_finalists_table_is_switched_from_the_warning(room, route):
    room.night.final = True
    room.night.save()
    room.night.tables.filter(game_number=2).delete()
    check_in.check_in(room.night, room["A"], "online")
    table = room.table(1, 1)
    assert f'name="switch" value="{table.pk}">Play game 1, table 1 online' in room.page(route)
    assert "but has a seat" not in room.change(switch=table.pk)


def test_a_final_with_a_guest_is_offered_only_the_video_call(room):
    room.night.final = True
    room.night.save()
    room["B"].user = None
    room["B"].save()
    check_in.check_in(room.night, room["A"], "online")
    page = room.page("night")
    assert 'name="switch"' not in page
    assert 'value="room">Ann joins by video call' in page


def test_giving_up_a_seat_to_wait_is_not_told_as_a_move(room):
    check_in.check_in(room.night, room["A"], "online")
    room.change(reseat=room["A"].pk, in_games=[2])
    assert "Ann gave up a seat in game 2, to play as checked in." in room.page("night_history")


def test_a_table_that_an_organiser_put_online_is_not_warned_of(room):
    assert "but has a seat" not in room.change(switch=room.table(1, 1).pk)


def test_namesakes_are_told_apart_in_the_news(room):
    other = MemberFactory(club=room.club, name="Ann")
    page = room.change(do="substitute", chairs=room.chair(2, "A"), stand_in=other.pk)
    assert f"Ann (no. {other.pk}) plays instead of Ann (@{room['A'].user.username})" in page


def draft(room):
    room.post("night_draw", games=1)


def said_yes(room):
    room.night.attendance.create(member=room["Z"], coming="room")


def short_table(room):
    for initial in "AB":
        reseat.leave(room.night, room.version, room[initial])


def both_finished_and_closed(room):
    room.enter(1, 1, "ABCD")
    room.enter(1, 2, "EFGH")
    closing_time.close_night(room.night)


def under_way(room):
    room.lose_a_life(1, 1, "A")
    room.enter(1, 2, "EFGH", by=room["F"])


def online_table(room):
    table = room.table(1, 2)
    table.online = True
    table.save()
    online.sync_game(table)


def swap(room):
    return room.change(do="swap", chairs=[room.chair(1, "A"), room.chair(1, "E")], in_games=1)


def confirm(room):
    table = room.table(1, 2)
    return room.post("table_score", table, do="confirm", entry=table.results.get().pk)


STEPS = {
    "draw": (None, lambda room: room.post("night_draw", games=2)),
    "draw again": (draft, lambda room: room.post("night_draw", games=1)),
    "discard": (draft, lambda room: room.post("night_discard")),
    "publish": (draft, lambda room: room.post("night_publish")),
    "expected": (said_yes, lambda room: room.post("night_check_in_expected")),
    "newcomer": (None, lambda room: room.post("night_newcomer", name="Una")),
    "swap": (None, swap),
    "swap under way": (under_way, swap),
    "swap finished": (both_finished_and_closed, swap),
    "swap with online": (online_table, swap),
    "move": (
        None,
        lambda room: room.change(move_to=room.table(1, 2).pk, chairs=room.chair(1, "A")),
    ),
    "move under way": (
        under_way,
        lambda room: room.change(
            move_to=room.table(1, 2).pk, chairs=room.chair(1, "A"), in_games=1
        ),
    ),
    "switch": (None, lambda room: room.change(switch=room.table(1, 1).pk)),
    "switch back": (online_table, lambda room: room.change(switch=room.table(1, 2).pk)),
    "arrive": (None, lambda room: room.change(seat=room["Z"].pk)),
    "leave": (None, lambda room: room.change(unseat=room["A"].pk)),
    "take out": (None, lambda room: room.change(do="take_out", chairs=room.chair(2, "A"))),
    "take out finished": (
        both_finished_and_closed,
        lambda room: room.change(do="take_out", chairs=room.chair(1, "A"), in_games=1),
    ),
    "reseat": (online_table, lambda room: room.change(reseat=room["E"].pk)),
    "mend": (short_table, lambda room: room.change(mend=room.table(1, 1).pk)),
    "substitute": (
        None,
        lambda room: room.change(do="substitute", chairs=room.chair(1, "A"), stand_in=room["Z"].pk),
    ),
    "slip": (None, lambda room: room.slip(1, 1, "ABCD")),
    "slip with another player": (under_way, lambda room: room.slip(1, 1, "ABCD", A="E")),
    "slip with an online player": (online_table, lambda room: room.slip(1, 1, "ABCD", A="E")),
    "slip over an entry": (under_way, lambda room: room.slip(1, 2, "HGFE")),
    "confirmation": (under_way, confirm),
    "correction": (
        both_finished_and_closed,
        lambda room: room.correct(1, 1, "ABCD", A="E", elsewhere="swap", save=""),
    ),
    "void": (
        under_way,
        lambda room: room.post(
            "table_correct", room.table(1, 2), "?void", seen=0, reason="x", save=""
        ),
    ),
}


@pytest.mark.parametrize("name", STEPS)
@pytest.mark.slow
def test_each_step_offers_an_undo_that_restores_what_was_there(room, name):
    prepare, step = STEPS[name]
    if prepare:
        prepare(room)
    before = room.state()
    page = step(room)
    after = room.state()
    assert after != before
    assert f'action="{Step.objects.last().get_absolute_url()}"' in page
    room.undo()
    assert room.state() == before
    for table in room.night.tables.filter(online=True, result=None):
        seated = [chair.member.user_id for chair in table.chairs.all()]
        assert [seat.user_id for seat in table.game.seats.all()] == seated
    room.undo()
    assert room.state() == after
    assert "Undo" in room.page("night_history")
