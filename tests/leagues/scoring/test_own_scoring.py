"""A club's own scoring, from the settings to the standings."""

from decimal import Decimal

import pytest
from django.urls import reverse

from leagues.models import Night, Season
from leagues.nights.services import closing_time, in_person
from leagues.scoring.extras import UNRECORDED, Figures
from leagues.seasons.services import seasons
from leagues.standings.services.figures import figures_of
from leagues.standings.services.standings import books_of
from tests.leagues.nights.room import Room

OWN = {"turning_up": "1", "lives": "0.5", "thirty_ones": "2"}


@pytest.fixture
def room(client, db):
    return Room(client)


def score_by(room, scoring, **settings):
    Season.objects.filter(pk=room.night.season_id).update(scoring=scoring, **settings)


def boxes(room, **columns):
    """A column goes by initials, as lives={"A": 2}."""
    return {
        f"{name}-{room[initial].pk}": value
        for name, column in columns.items()
        for initial, value in column.items()
    }


def points(room):
    rows = books_of(Season.objects.get(pk=room.night.season_id)).divisions()[0].rows
    return {row.name[0]: row.points for row in rows}


def figures(room, initial):
    return figures_of(room.table(1, 1).result)[room[initial].pk]


def count_out(room, *initials):
    for initial in initials:
        room.lose_a_life(1, 1, initial)


def test_the_settings_keep_only_what_is_used(spring, owner):
    owner.open("season_settings", spring).press(
        "Save", per_lives="0.50", per_rounds="0", typed="on"
    )
    owner.open("season_settings", spring).press("Save", best="3")
    spring.refresh_from_db()
    assert (spring.scoring, spring.best) == ({"lives": "0.5", "typed": True}, 3)
    assert seasons.start_next(spring, "Summer", {}).scoring == spring.scoring


def test_a_season_needs_only_a_name(spring, owner):
    owner.open("season_new", spring.club).press("Start the season", name="Summer")
    assert Season.objects.get(name="Summer").scoring == {}


@pytest.mark.parametrize("rate", ["lots", "1000", "0.001", "NaN", "1e999"])
def test_a_bad_rate_opens_its_section_and_saves_nothing(spring, owner, rate):
    tab = owner.open("season_settings", spring).press("Save", per_lives=rate, per_rounds="1")
    assert " open><summary>Points" in tab.html
    assert "The example comes back" in tab.html
    assert Season.objects.get().scoring == {}


def test_slips_and_forms_ask_for_just_what_is_scored(room):
    assert "Lives left" not in room.page("league_table", room.table(1, 1))
    score_by(room, OWN)
    for page in room.page("league_table", room.table(1, 1)), room.page("night_print"):
        assert ("Lives left" in page, "31s" in page, "Rounds sur" in page) == (True, True, False)


def test_figures_add_to_places_and_turning_up_counts_once_outside_the_best(room):
    score_by(room, OWN)
    room.slip(1, 1, "ABCD", **boxes(room, lives={"A": 3}, thirty_ones={"B": 1}))
    assert points(room) == {"A": 14.5, "B": 11, "C": 5, "D": 1}
    assert figures(room, "D") == Figures(lives=0, thirty_ones=0)
    room.slip(2, 1, "BAEF")
    assert (points(room)["A"], points(room)["B"]) == (22.5, 23)
    score_by(room, OWN, best=1)
    assert (points(room)["A"], points(room)["B"]) == (14.5, 13)
    page = room.client.get(room.url("standings", room.night.season), {"member": room["A"].pk}).text
    for said in "1.5 for 3 lives left", "Turning up on 1 night":
        assert said in page
    assert "One table lacks" in room.page("standings", room.night.season)


def test_typed_points_give_the_order_and_are_needed_of_everyone(room):
    score_by(room, {"typed": True})
    typed = {"A": "-2", "B": "7.25", "C": "7.25"}
    assert "Dee has no points yet" in room.slip(1, 1, "", **boxes(room, typed=typed))
    room.slip(1, 1, "", **boxes(room, typed=typed | {"D": 0}))
    assert points(room) == {"B": 7.25, "C": 7.25, "D": 0, "A": -2}
    assert [each.place for each in room.table(1, 1).result.placings.all()] == [1, 1, 3, 4]


@pytest.mark.parametrize("lives", ["-1", "99", "1.5", "two"])
def test_a_bad_figure_brings_the_form_back_as_it_was(room, lives):
    score_by(room, OWN)
    room.client.force_login(room["A"].user)
    page = room.slip(1, 1, "ABCD", **boxes(room, lives={"A": lives}, thirty_ones={"B": 17}))
    assert "Lives left: " in page
    assert 'value="17"' in page
    assert not room.table(1, 1).results.exists()


def test_players_must_agree_on_the_figures_too(room):
    score_by(room, OWN)
    for initial, lives in ("A", 3), ("B", 2):
        room.client.force_login(room[initial].user)
        page = room.slip(1, 1, "ABCD", **boxes(room, lives={"A": lives}))
    assert "These entries differ" in page
    entry = in_person.entries_at(room.table(1, 1))[0]
    room.post("table_score", room.table(1, 1), do="confirm", entry=entry.pk)
    assert figures(room, "A").lives == 3


def test_the_counter_supplies_figures_that_a_later_rule_can_score(room):
    score_by(room, {}, house_rules={"lives": 1, "free_ride": False})
    count_out(room, *"DCB")
    table = room.table(1, 1)
    room.post("table_score", table, do="send", seen=in_person.counter_mark(table))
    assert [figures(room, each) for each in "ABD"] == [
        (1, 3, 0, None),
        (0, 2, 0, None),
        (0, 0, 0, None),
    ]
    score_by(room, {"rounds": "1"})
    assert points(room) == {"A": 15, "B": 10, "C": 5, "D": 0}


def test_closing_time_keeps_the_counters_figures(room):
    count_out(room, "D")
    closing_time.close_night(Night.objects.get())
    assert (figures(room, "A"), figures(room, "D")) == (Figures(3, 1, 0), Figures(2, 1, 0))


def test_a_correction_changes_what_is_asked_keeps_the_rest_and_is_undone(room):
    score_by(room, {"lives": "1"})
    was = {room["A"].pk: Figures(1, 9, 2, Decimal("3.5"))}
    in_person.enter_order(room.table(1, 1), room.boss, room.places("ABCD"), figures=was)
    change = boxes(room, lives={"A": 3})
    assert "3 lives left" in room.correct(1, 1, "ABCD", **change)
    assert points(room)["A"] == 13
    room.correct(1, 1, "ABCD", save="1", **change)
    assert (figures(room, "A"), points(room)["A"]) == (Figures(3, 9, 2, Decimal("3.5")), 15)
    room.undo()
    assert (figures(room, "A"), figures(room, "B")) == (was[room["A"].pk], UNRECORDED)


def test_figures_stay_with_the_seat_when_an_old_page_names_another_player(room):
    was = {room["A"].pk: Figures(2, 9, 1)}
    in_person.enter_order(room.table(1, 1), room.boss, room.places("ABCD"), figures=was)
    score_by(room, OWN)
    room.correct(1, 1, "ABCD", A="Z", save="1")
    assert figures(room, "Z") == Figures(2, 9, 1)


def test_a_shared_page_explains_the_points_to_anyone(room):
    score_by(room, OWN)
    room.slip(1, 1, "ABCD", **boxes(room, lives={"A": 1}))
    room.client.logout()
    page = room.client.get(reverse("shared_standings", args=[room.night.season.share_code])).text
    assert "Each 31 earns 2 points." in page
    assert "Fill in" not in page
