from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import inbox
from accounts.models import Block
from games.services import seating
from leagues.groups.services import groups, people
from tests.factories import UserFactory
from tests.games import tables
from tests.leagues.groups.family import Family, browser, won_by

pytestmark = pytest.mark.slow


def ask(family, user=None):
    return family.post(family.rosa, "group_phone_link", family.member(user or family.grandad).pk)


def works(family, path):
    phone = browser()
    phone.post(path)
    return phone.session.get("_auth_user_id") == str(family.grandad.pk)


def test_the_link_moves_a_guest_once_and_signs_the_old_phone_out(family):
    tables.started(tables.LOW, tables.HIGH, players=[family.grandad, tables.BOT])
    old_phone, path = browser(family.grandad), ask(family).context["path"]
    assert [works(family, path), works(family, path)] == [True, False]
    assert old_phone.get(family.url("group")).url.startswith("/accounts/login/")


def test_an_account_gets_no_link(family):
    assert "Only a guest" in ask(family, family.walter).text


def test_the_guest_is_told_and_can_cancel(family):
    path = ask(family).context["path"]
    told = inbox.KINDS["group_new_phone"].describe(
        family.grandad.notices.get(kind="group_new_phone")
    )
    assert told.sentence == "Rosa made a link to move you to a new phone"
    browser(family.grandad).post(told.actions[0].address)
    assert not works(family, path)


def test_a_new_link_replaces_the_last(family):
    assert [works(family, path) for path in [ask(family).context["path"] for _ in "12"]] == [
        False,
        True,
    ]


def join_another_group(family):
    people.admit(groups.start(UserFactory(), "Work", "UTC"), family.grandad)


def play_someone_else(family):
    won_by(family.grandad, UserFactory())


def be_dealt_in(family):
    seating.start(family.sit(family.rosa, family.grandad).id, family.rosa.pk)


def block_the_maker(family):
    Block.objects.create(user=family.grandad, blocked=family.rosa)


def leave(family):
    people.leave(family.group, family.member(family.grandad))


@pytest.mark.parametrize(
    "change", [join_another_group, play_someone_else, be_dealt_in, block_the_maker, leave]
)
def test_no_link_is_made_or_honoured_that_would_hand_over_more(family, change):
    earlier = ask(family).context["path"]
    change(family)
    assert "new-phone" not in ask(family).request["PATH_INFO"]
    assert not works(family, earlier)


def test_a_link_ends_when_its_maker_stops_running_the_group(family):
    path = ask(family).context["path"]
    people.set_running(family.member(family.walter), runs=True)
    people.set_running(family.member(family.rosa), runs=False)
    assert not works(family, path)


def test_keeping_a_public_game_gives_no_hold_on_a_stranger_until_they_come_back(db, time_machine):
    family = Family(public=True)
    family.play(family.grandad, family.walter)
    assert "would hand over more" in ask(family).text
    time_machine.move_to(timezone.now() + timedelta(days=1))
    family.play(family.grandad, family.walter)
    assert works(family, ask(family).context["path"])


def test_the_warning_waits_on_the_old_phone_until_the_link_is_used(family, clock):
    old_phone, path = browser(family.grandad), ask(family).context["path"]
    clock.return_value += timedelta(days=3)
    assert "Cancel the link" in old_phone.get("/inbox/").text
    assert works(family, path)
    family.grandad.refresh_from_db()
    assert "Cancel the link" not in browser(family.grandad).get("/inbox/").text
