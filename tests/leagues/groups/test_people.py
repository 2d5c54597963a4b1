import pytest
from django.urls import reverse

from accounts.deletion import delete_account
from leagues.clubs.services import clubs
from leagues.groups.services import people
from leagues.models import Group
from tests.factories import GuestFactory
from tests.leagues.groups.family import browser, press_undo

pytestmark = pytest.mark.slow


def runners(family):
    return [str(member) for member in people.runners(family.group)]


def test_leaving_keeps_the_games_and_is_undone_without_opening_a_table(family):
    page = family.post(family.walter, "group_leave")
    walter = browser(family.walter)
    for again in walter.get(family.url("group_you")), walter.post(family.url("group_leave")):
        assert again.url == "/"
    assert "You have left that group." in walter.get("/").text
    assert family.board()["Walter"] == (0, 1)
    press_undo(walter, page)
    assert (family.member(family.walter).active, family.group.game) == (True, family.first)


def test_someone_who_left_cannot_be_put_back_by_anyone_else(family):
    family.post(family.walter, "group_leave")
    pk = family.member(family.walter).pk
    family.post(family.rosa, "group_remove", pk)
    assert "They left" in family.post(family.rosa, "group_let_back", pk).text
    assert not family.member(family.walter).active


def test_removing_is_undone(family):
    page = family.post(family.rosa, "group_remove", family.member(family.walter).pk)
    assert browser(family.walter).get(family.url("group")).status_code == 404
    press_undo(browser(family.rosa), page)
    assert browser(family.walter).get(family.url("group")).status_code == 200


def test_whoever_runs_it_hands_over_before_leaving_and_never_to_a_guest(family):
    assert "Nobody else runs" in family.post(family.rosa, "group_leave").text
    for heir in family.grandad, family.walter:
        family.post(family.rosa, "group_running", family.member(heir).pk, runs="yes")
    family.post(family.rosa, "group_leave")
    assert runners(family) == ["Walter"]


def test_guests_play_on_by_the_same_link_when_no_account_is_left(family):
    link = family.group.link
    delete_account(family.rosa)
    assert runners(family) == ["Walter"]
    delete_account(family.walter)
    assert (runners(family), family.group.link) == ([], link)
    family.play(family.grandad, GuestFactory())
    assert family.board()["Grandad (guest)"] == (2, 2)


def test_names_are_changed_but_a_guest_cannot_drop_the_mark(family):
    family.post(family.walter, "group_you", name="Dad", reminders="on")
    family.post(family.grandad, "group_you", name="Rosa", reminders="on")
    assert set(family.board()) == {"Dad", "Grandad (guest)", "Rosa"}


def test_a_guest_who_came_again_on_another_phone_is_joined_to_their_games(family):
    again = GuestFactory(display_name="Grandpa")
    family.play(again, family.rosa)
    before, old = family.board(), family.member(family.grandad).pk
    page = family.post(family.rosa, "group_join_names", family.member(again).pk, **{"with": old})
    assert family.board() == {"Grandpa (guest)": (2, 2), "Rosa": (0, 2), "Walter": (0, 1)}
    press_undo(browser(family.rosa), page)
    assert (family.board(), family.member(family.grandad).active) == (before, True)


def test_two_who_played_each_other_are_not_joined_and_nobody_is_put_out(family):
    walter, grandad = family.member(family.walter).pk, family.member(family.grandad).pk
    for kept, spare, sentence in [
        (walter, grandad, "shared a table"),
        (grandad, walter, "has an account"),
        (walter, "x", "Pick the other name"),
    ]:
        assert (
            sentence in family.post(family.rosa, "group_join_names", kept, **{"with": spare}).text
        )
    assert family.group.club.members.filter(active=True).count() == 3


def test_a_new_link_ends_the_old_one(family):
    old = family.group.link
    family.post(family.rosa, "group_renew_link")
    assert [browser().get(link).status_code for link in (old, family.group.link)] == [404, 200]


def test_deleting_stops_the_link_and_is_undone_whole(family):
    before = family.board()
    page = family.post(family.rosa, "group_delete")
    assert browser(family.walter).post(family.group.link).status_code == 404
    assert "has been deleted" in browser(family.walter).get(family.url("group"), follow=True).text
    assert press_undo(browser(family.rosa), page).request["PATH_INFO"] == family.url("group")
    assert family.board() == before
    assert family.sit(family.walter).status == "waiting"


def test_it_grows_into_a_club_with_its_people_games_and_link(family):
    page = family.post(family.rosa, "group_grow")
    assert page.request["PATH_INFO"] == family.url("club")
    assert "Grandad (guest)" in page.text
    rosa, group = browser(family.rosa), family.group
    assert rosa.get(family.url("group")).url == family.url("club")
    assert browser().get(group.link).url == reverse(
        "club_invitation", args=[group.club.invite_code]
    )
    assert rosa.get(group.season.nights.get().get_absolute_url()).status_code == 200
    press_undo(rosa, page)
    assert Group.standing.get() == group


def test_growing_warns_that_the_link_will_let_in_anyone_removed(family):
    def warned():
        return (
            "even someone you have" in browser(family.rosa).get(family.url("group_settings")).text
        )

    assert not warned()
    family.post(family.rosa, "group_remove", family.member(family.walter).pk)
    assert warned()
    family.post(family.rosa, "group_grow")
    assert "Welcome" in browser(family.walter).post(family.group.link, follow=True).text
    assert not family.group.removed.exists()


def test_a_name_typed_while_it_grew_is_not_asked_for_again(family):
    family.post(family.rosa, "group_grow")
    page = browser().post(family.group.link, {"name": "Ivy"}, follow=True)
    assert "Welcome to Sundays, Ivy" in page.text


def test_a_removal_is_not_put_down_to_the_tables_host(family):
    game = family.sit(family.grandad, family.walter)
    family.post(family.rosa, "group_remove", family.member(family.walter).pk)
    page = browser(family.walter).get(game.get_absolute_url()).text
    assert "You have been removed from this table." in page
    assert "The host has" not in page


def test_one_that_has_been_used_as_a_club_stays_one(family):
    family.post(family.rosa, "group_grow")
    family.group.club.seasons.create(name="Spring")
    assert "stays one" in family.post(family.rosa, "group_shrink").text


def test_a_group_counts_towards_the_clubs_one_may_own_only_once_grown(family, monkeypatch):
    monkeypatch.setattr(clubs, "MAX_CLUBS_OWNED", 1)
    clubs.start_club(family.rosa, "Lantern")
    assert "too many clubs" in family.post(family.rosa, "group_grow").text
    assert Group.standing.exists()
