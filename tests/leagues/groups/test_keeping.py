import pytest
from django.urls import reverse

from accounts import inbox
from accounts.models import Block
from games.services.rematch import rematch
from leagues.groups.services import people
from leagues.groups.services.scoreboard import scoreboard
from leagues.models import Group
from tests.factories import GuestFactory, UserFactory
from tests.games import tables
from tests.leagues.groups.family import ONE_LIFE, browser, finish, won_by

pytestmark = pytest.mark.django_db


def keep(user, game, name="Sundays"):
    return browser(user).post(reverse("group_keep", args=[game.id]), {"name": name}, follow=True)


def test_the_game_just_played_is_on_the_scoreboard_and_the_others_are_told(family):
    assert family.board() == {"Grandad (guest)": (1, 1), "Rosa": (0, 1), "Walter": (0, 1)}
    told = inbox.KINDS["group_kept"].describe(family.walter.notices.get(kind="group_kept"))
    assert told.sentence == "Rosa kept your table as a group: Sundays"
    assert not family.rosa.notices.exists()


def test_the_end_of_a_game_offers_to_keep_it_and_then_its_scoreboard(user):
    game = won_by(user, UserFactory())
    pages = game.get_absolute_url(), reverse("game_summary", args=[game.id])
    assert all(">Keep this group<" in browser(user).get(page).text for page in pages)
    assert "You lead with 1 win from 1" in keep(user, game).text
    assert all(">Scoreboard<" in browser(user).get(page).text for page in pages)


def test_two_players_who_both_keep_it_make_one_group(family):
    page = keep(family.walter, family.first, "Walter’s lot")
    assert "had been kept already, as Sundays" in page.text
    assert Group.objects.count() == 1


@pytest.mark.parametrize("name", ["", " ", "x" * 81, "a\x07b"])
def test_a_bad_name_is_explained(user, name):
    assert keep(user, won_by(user, UserFactory()), name).context["form"].errors
    assert not Group.objects.exists()


def test_a_guest_is_asked_to_make_an_account_first(user):
    guest = GuestFactory()
    assert "Make an account" in keep(guest, won_by(guest, user)).text
    assert not Group.objects.exists()


def test_a_game_that_is_not_over_cannot_be_kept(user):
    keep(user, tables.waiting_room(user))
    assert not Group.objects.exists()


@pytest.mark.parametrize("keeper_blocks", [True, False])
def test_nobody_is_kept_across_a_block(user, keeper_blocks):
    other = UserFactory()
    game = won_by(other, user)
    pair = (user, other) if keeper_blocks else (other, user)
    Block.objects.create(user=pair[0], blocked=pair[1])
    keep(user, game)
    [score] = scoreboard(Group.objects.get())
    assert (score.member.user, score.wins) == (user, 0)
    assert not other.memberships.exists()


def test_a_rematch_that_began_while_the_name_was_typed_is_the_groups_table(user):
    other = UserFactory()
    game = won_by(user, other)
    following = rematch(game.id, other)
    keep(user, game)
    group = Group.objects.get()
    assert browser(user).post(group.link).url == following.get_absolute_url()
    finish(following, user)
    assert scoreboard(group)[0].wins == 2


def test_the_rules_are_kept_and_the_clock_is_not(user):
    keep(user, won_by(user, UserFactory(), turn_seconds=30, public=True))
    browser(user).post(Group.objects.get().link)
    game = Group.objects.get().game
    assert (game.house_rules, game.turn_seconds, game.public) == (ONE_LIFE, 0, False)


def test_a_group_can_start_with_no_game_up_to_a_limit(user, monkeypatch):
    monkeypatch.setattr(people, "MAX_GROUPS_RUN", 1)
    pages = [browser(user).post("/groups/new/", {"name": "家族"}, follow=True) for _ in range(2)]
    assert "No games on the scoreboard yet" in pages[0].text
    assert "1 groups at most" in pages[1].text
    assert Group.objects.count() == 1
