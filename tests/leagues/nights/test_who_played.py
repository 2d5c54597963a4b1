"""What happened outranks the draw, and nobody scores twice in a game."""

import pytest
from django.utils import timezone

from core.refusal import Refusal
from games.services import absence, events
from leagues.models import Placing, Result
from leagues.nights.services import closing_time, in_person, online, reseat
from tests.guards.offers.scenes import stay_connected


def waiting(room, game, number):
    return [in_person.places_in(each) for each in in_person.entries_at(room.table(game, number))]


def lives(room, game, number, initial):
    so_far = in_person.count_at(room.table(game, number))
    return so_far.lives[so_far.players.index(room[initial].pk)]


def put_online(room, game, number):
    table = room.table(game, number)
    table.online = True
    table.save()
    online.sync_game(table)
    return table.game


def test_a_slip_that_names_someone_from_another_table_leaves_that_one_enterable(room):
    page = room.slip(1, 1, "ABCD", A="E")
    assert "Ann takes the seat of Eve at game 1, table 2." in page
    assert (room.seats(1), room.seats(2)) == (["BCDE", "AFGH"], ["ABEF", "CDGH"])
    room.enter(1, 2, "AFGH")
    assert (room.order(1, 1), room.order(1, 2)) == ("EBCD", "AFGH")


def test_a_slip_can_leave_people_out_and_add_others(room):
    added = {"added": room["E"].pk, "added_value": 5, "added_2": room["Z"].pk, "added_2_value": 6}
    page = room.slip(1, 1, "BCD", A="nobody", **added)
    assert room.order(1, 1) == "BCDEZ"
    assert room.seats(1) == ["BCDEZ", "FGH"]
    assert "Eve is taken off game 1, table 2. No longer at game 1, table 1: Ann." in page


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"A": "E", "B": "E"}, "Eve is chosen twice"),
        ({"A": "0"}, "not on the club’s list"),
        ({"added_value": 2}, "choose them and fill in their box"),
        ({"A": "nobody", "B": "nobody", "C": "nobody"}, "too few players"),
        ({"elsewhere": "x"}, "valid choice"),
    ],
)
def test_a_faulty_slip_comes_back_as_it_was_filled_in(room, more, said):
    page = room.slip(1, 1, "DCBA", **more)
    assert said in page
    assert f'name="place-{room["A"].pk}" value="4"' in page
    assert not Result.objects.exists()


def test_only_an_organiser_says_who_played(room):
    room.client.force_login(room["B"].user)
    assert "who_" not in room.page("league_table", room.table(1, 1))
    room.slip(1, 1, "ABCD", A="E")
    assert waiting(room, 1, 1) == [room.places("ABCD")]


def test_a_slip_from_before_a_swap_is_refused(room):
    reseat.swap(room.night, 0, 1, room["A"], room["E"])
    assert "seats at this table have changed" in room.slip(1, 1, "ABCD")


def test_a_correction_takes_the_player_from_where_they_were_drawn(room):
    room.enter(1, 1, "ABCD")
    room.correct(1, 1, "ABCD", added=room["E"].pk, added_value=5, save="")
    assert room.seats(1) == ["ABCDE", "FGH"]
    with pytest.raises(Refusal, match="have changed"):
        room.enter(1, 2, "EFGH")


@pytest.mark.parametrize(("answer", "other"), [("swap", "FAGH"), ("remove", "FGH")])
def test_a_slip_asks_before_it_changes_another_tables_result(room, answer, other):
    room.enter(1, 2, "FEGH")
    page = room.slip(1, 1, "ABCD", A="E")
    assert "Ann played at table 2 instead of Eve" in page
    assert room.order(1, 1) is None
    room.slip(1, 1, "ABCD", A="E", elsewhere=answer)
    assert (room.order(1, 1), room.order(1, 2)) == ("EBCD", other)
    assert room.seats(1)[1] == "".join(sorted(other))
    assert room.table(1, 2).results.count() == 2


def test_a_corrections_preview_shows_both_tables(room):
    room.enter(1, 1, "ABCD")
    room.enter(1, 2, "FEGH")
    page = room.correct(1, 1, "ABCD", A="E", elsewhere="swap")
    assert "<b>Game 1, table 2</b> becomes 1st Fay, 2nd Ann, 3rd Gus, 4th Hal." in page
    assert "12 to <b>8</b>" in page


def test_a_swap_keeps_the_lives_and_the_waiting_entry_with_the_seat(room):
    room.lose_a_life(1, 1, "A")
    room.enter(1, 2, "EFGH", by=room["F"])
    ticked = [room.chair(1, "A"), room.chair(1, "E")]
    assert "Make the change" in room.change(do="swap", chairs=ticked)
    assert "entry from Fay" in room.change(do="swap", chairs=ticked, chosen="", in_games=1)
    assert (lives(room, 1, 1, "E"), lives(room, 1, 1, "B")) == (2, 3)
    assert waiting(room, 1, 2) == [room.places("AFGH")]
    room.enter(1, 2, "AFGH", by=room["A"])
    assert room.order(1, 2) == "AFGH"


def test_finished_tables_are_swapped_on_a_closed_night_and_keep_their_versions(room):
    room.enter(1, 1, "ABCD")
    room.enter(1, 2, "FEGH")
    closing_time.close_night(room.night)
    assert room.url("night_seating") in room.page("night")
    assert "Swap these two" in room.page("night_seating")
    room.change(do="swap", chairs=[room.chair(1, "A"), room.chair(1, "E")], in_games=1)
    assert (room.order(1, 1), room.order(1, 2)) == ("EBCD", "FAGH")
    first, second = room.table(1, 1).results.all()
    assert (in_person.places_in(first), second.entered_by) == (room.places("ABCD"), room.boss)


def test_an_entry_that_cannot_follow_is_said_to_the_organiser_and_the_player(room):
    room.enter(1, 2, "EFGH", by=room["F"])
    page = room.change(move_to=room.table(1, 2).pk, chairs=room.chair(1, "A"), in_games=1)
    assert "The entry from Fay no longer fits" in page
    room.client.force_login(room["F"].user)
    assert "Your entry was for other players" in room.page("league_table", room.table(1, 2))


def test_an_overruled_entry_is_mentioned(room):
    room.enter(1, 2, "EFGH", by=room["F"])
    assert "It replaces the entry from Fay." in room.slip(1, 2, "HGFE")


@pytest.fixture
def seated_twice(room):
    """As an earlier release could leave it: Eve has scored at table 1 and still sits at table 2."""
    room.enter(1, 2, "EFGH", by=room["F"])
    room.enter(1, 1, "ABCD")
    Placing.objects.filter(member=room["A"]).update(member=room["E"])
    return room


def test_no_slip_or_confirmation_scores_someone_twice(seated_twice):
    room, table = seated_twice, seated_twice.table(1, 2)
    for by in (room.boss, room["G"]):
        with pytest.raises(Refusal, match="Eve has a result at table 1"):
            room.enter(1, 2, "HGFE", by=by)
        with pytest.raises(Refusal, match="Eve has a result at table 1"):
            in_person.confirm(table, by, str(table.results.get().pk))
    room.slip(1, 2, "EFGH", E="A")
    assert room.order(1, 2) == "AFGH"


def test_closing_time_scores_nobody_twice(seated_twice):
    room = seated_twice
    room.table(1, 2).results.all().delete()
    room.lose_a_life(1, 2, "H")
    closing_time.close_night(room.night)
    assert room.order(1, 2) == "FGH"


def test_restoring_a_void_result_scores_nobody_twice(room):
    room.enter(1, 2, "EFGH")
    table = room.table(1, 2)
    room.post("table_correct", table, "?void", seen=table.result_id, reason="Wrong", save="")
    room.slip(1, 1, "ABCD", A="E")
    assert "Eve has a result at table 1" in room.correct(1, 2, "EFGH", save="")
    assert room.table(1, 2).result.void


def test_a_waiting_room_loses_someone_who_played_in_the_room(room):
    game = put_online(room, 1, 2)
    room.slip(1, 1, "ABCD", A="E")
    assert room.seats(1) == ["BCDE", "FGH"]
    assert [seat.user for seat in game.seats.all()] == [room[each].user for each in "FGH"]


def test_a_waiting_room_left_with_one_closes_until_that_is_undone(room):
    put_online(room, 1, 2)
    assert "One player is left at game 1, table 2" in room.slip(1, 1, "ABCD", A="E", B="F", C="G")
    assert room.table(1, 2).game is None
    room.undo()
    assert room.table(1, 2).game.seats.count() == 4


def test_an_online_finish_scores_nobody_twice(room):
    room.night.closes_at = timezone.now().replace(year=2090)
    room.night.save()
    game = put_online(room, 1, 2)
    game.seats.update(reserved=False)
    stay_connected()
    events.start_now(game.id)
    assert "will not score there" in room.slip(1, 1, "ABCD", A="E")
    for initial in "HGF":
        absence.resign(game.id, room[initial].user_id, 1)
    assert sorted(room.order(1, 2)) == list("FGH")
    assert room.table(1, 2).result.placings.first().place == 1


def test_a_stale_correction_shows_both_and_can_be_sent_again(room):
    room.enter(1, 1, "ABCD")
    seen = room.table(1, 1).result_id
    room.correct(1, 1, "BACD", save="")
    page = room.correct(1, 1, "DCBA", seen=seen, reason="Upside down", save="")
    assert "Now:</b> 1st Bob, 2nd Ann" in page
    assert "Yours:</b> 1st Dee, 2nd Cy" in page
    assert f'name="value_{room["D"].pk}" value="1"' in page
    assert 'value="Upside down"' in page
    assert f'name="seen" value="{room.table(1, 1).result_id}"' in page
