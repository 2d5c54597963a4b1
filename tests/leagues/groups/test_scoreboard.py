from datetime import UTC, datetime
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.deletion import delete_account
from games.models import Game
from games.services.demo import play_game
from leagues.groups.services import games
from leagues.groups.services.scoreboard import Period
from tests.leagues.groups.family import Family, browser, press_undo
from tests.leagues.groups.routes import COUNTED

pytestmark = pytest.mark.slow


def count_cards(family, user, query=COUNTED, **data):
    data = {"who_0": family.member(family.rosa).pk, "who_1": "new"} | data
    return browser(user).post(family.url("group_counted") + query, data, follow=True)


def test_months_and_years_turn_by_the_groups_own_clock(db, clock):
    clock.return_value = datetime(2030, 12, 31, 23, 30, tzinfo=UTC)
    family = Family()
    for day, hour in (30, 22), (30, 23):  # London is an hour ahead, so the second is in July
        clock.return_value = datetime(2031, 6, day, hour, 30, tzinfo=UTC)
        family.play(family.rosa, family.walter)
    assert [family.board(period)["Rosa"] for period in Period] == [(1, 1), (2, 2), (2, 3)]
    clock.return_value = datetime(2031, 8, 1, tzinfo=UTC)
    page = browser(family.rosa).get(family.url("group"), {"period": "month"})
    assert "No games this month" in page.text


def test_a_game_is_counted_once_however_often_its_job_runs(family):
    family.play(family.rosa, family.walter)
    games.count_later.run(family.pk)
    assert family.board()["Rosa"] == (1, 2)


def test_a_bots_win_is_nobodys_even_once_the_group_is_a_club(family):
    game = Game(house_rules={"lives": 1}, with_bots=True)
    play_game(game, [family.rosa, None, None], family.first.finished_at, Random(1))
    game.seats.filter(user=family.rosa).update(place=3)
    family.group.games.create(game=game)
    games.count_finished(family.group)
    assert family.board()["Rosa"] == (0, 2)
    assert "No win for the group" in browser(family.rosa).get(family.url("group")).text
    assert "Games so far" in family.post(family.rosa, "group_grow").text


def test_a_wrong_game_is_taken_off_and_put_back_by_whoever_runs_it(family):
    before, pk = family.board(), games.tables_of(family.group).get().pk
    assert "Ask whoever runs" in family.post(family.walter, "group_strike", pk).text
    assert family.board() == before
    family.post(family.rosa, "group_strike", pk)
    page = family.post(family.rosa, "group_strike", pk)
    assert (family.board(), "Taken off" in page.text) == ({}, True)
    press_undo(browser(family.rosa), page)
    assert family.board() == before


def test_a_game_with_real_cards_goes_from_the_counter_to_the_scoreboard(family):
    walter, address = browser(family.walter), family.url("group_counted")
    assert address in walter.get("/lives/" + COUNTED).text
    assert address not in walter.get("/lives/" + COUNTED.removesuffix("&r=0--")).text
    form = walter.get(address + COUNTED.replace("Rosa", "grandad")).context["form"]
    assert (form["who_0"].value(), form["who_1"].value()) == (
        str(family.member(family.grandad).pk),
        "new",
    )
    page = count_cards(family, family.walter)
    assert (family.board()["Aunt May"], family.board()["Rosa"]) == ((1, 1), (0, 2))
    press_undo(walter, page)
    assert "Aunt May" not in family.board()


def test_the_same_counted_game_is_added_again_only_on_purpose(family):
    count_cards(family, family.walter)
    may = family.group.club.members.get(name="Aunt May").pk
    assert "on the scoreboard already" in count_cards(family, family.rosa, who_1=may).text
    assert family.board()["Aunt May"] == (1, 1)
    count_cards(family, family.rosa, who_1=may, again="on")
    assert family.board()["Aunt May"] == (2, 2)


def test_a_game_that_whoever_runs_it_took_off_stays_off(family):
    count_cards(family, family.walter)
    pk = games.tables_of(family.group).first().pk
    family.post(family.rosa, "group_strike", pk)
    family.post(family.walter, "group_put_back", pk)
    assert "Aunt May" not in family.board()


def test_bad_counted_games_are_explained_and_add_nothing(family):
    before = family.board()
    for query, data, sentence in [
        ("", {}, "does not hold a finished game"),
        (COUNTED.replace("0--", "nonsense"), {}, "does not hold a finished game"),
        (COUNTED.replace("lives=1", "lives=3"), {}, "does not hold a finished game"),
        (COUNTED, {"who_1": family.member(family.rosa).pk}, "cannot be two of the players"),
        (COUNTED, {"who_1": 0}, "Pick one of the choices"),
        (COUNTED.replace("May", "%07"), {}, "visible characters"),
    ]:
        assert sentence in count_cards(family, family.rosa, query, **data).text
    assert (family.board(), family.group.club.members.count()) == (before, 3)


def test_a_deleted_account_keeps_its_line_without_its_name(family):
    delete_account(family.grandad)
    assert family.board()["Deleted player"] == (1, 1)
    assert "Grandad" not in browser(family.rosa).get(family.url("group_games")).text


@pytest.mark.parametrize("route", ["group", "group_games"])
def test_more_games_take_no_more_queries(family, route):
    def queries():
        rosa, address = browser(family.rosa), family.url(route)
        with CaptureQueriesContext(connection) as made:
            rosa.get(address)
        return len(made)

    before = queries()
    for _ in range(2):
        family.play(family.walter, family.grandad)
    assert queries() <= before
