"""A page left open while another phone changes or takes away what it shows."""

import pytest
from django.utils import timezone

from leagues.clubs import gone
from leagues.clubs.services import deleting, merging
from leagues.models import Member, Night, Step, Table
from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory

IN_PLACE = {"HX-Request": "true"}


def delete_season(room):
    deleting.delete_season(room.night.season)


def drop_night(room):
    Night.objects.all().delete()


def unpublish(room):
    Table.objects.update(published=False)


@pytest.mark.parametrize(
    ("route", "happening", "sentence"),
    [
        ("night", delete_season, gone.SEASON_DELETED),
        ("season", delete_season, gone.SEASON_DELETED),
        ("league_table", delete_season, gone.SEASON_DELETED),
        ("night", drop_night, gone.NO_NIGHT),
        ("league_table", unpublish, gone.NO_TABLE),
    ],
)
def test_it_says_what_has_gone(room, route, happening, sentence):
    thing = {"season": room.night.season, "league_table": room.table(1, 1)}.get(route)
    address = room.url(route, thing)
    happening(room)
    room.client.force_login(room["A"].user)
    page, part = room.client.get(address), room.client.get(address, headers=IN_PLACE)
    assert (page.status_code, part.status_code, part.text) == (404, 404, sentence)
    assert sentence in page.text
    assert "Back to the club" in page.text
    assert "Changes and undo" not in page.text


def test_an_outsider_learns_nothing_of_a_private_club(room):
    delete_season(room)
    room.client.force_login(UserFactory())
    page = room.client.get(room.url("night"))
    assert page.status_code == 404
    assert "deleted" not in page.text
    assert room.club.name not in page.text


def test_a_live_page_hears_that_its_club_is_deleted(room):
    room.club.deleted_at = timezone.now()
    room.club.save()
    part = room.client.get(room.url("night"), headers=IN_PLACE)
    assert (part.status_code, part.text) == (404, f"{room.club} has been deleted.")


def test_saving_a_member_who_has_gone_says_that_nothing_was_saved(room):
    twin, newcomer = (MemberFactory(club=room.club, name=name) for name in ("Annie", "Hugo"))
    merging.merge(room["A"], twin)
    Member.objects.filter(pk=newcomer.pk).delete()
    for member, why in ((twin, "has been merged into Ann."), (newcomer, gone.NO_MEMBER)):
        page = room.client.post(room.url("club_member", member), {"name": "X"}, follow=True).text
        assert page.count(why) == 1
        assert "What you sent was not saved." in page


def test_a_finished_table_follows_a_correction_while_the_night_runs(room):
    room.enter(1, 1, "ABCD")
    assert "?stamp=" in room.page("league_table", room.table(1, 1))
    Night.objects.update(closed=True)
    assert "?stamp=" not in room.page("league_table", room.table(1, 1))


def test_an_undo_that_was_overtaken_leads_to_the_later_steps(room):
    room.slip(1, 1, "ABCD")
    step = Step.objects.last()
    room.change(do="swap", chairs=[room.chair(1, "A"), room.chair(1, "E")], in_games=[1])
    page = room.client.post(step.get_absolute_url(), follow=True).text
    assert page.count("Something that came later rests on this step") == 1
    assert "Ann and Eve swapped seats in game 1." in page
    assert room.order(1, 1) == "EBCD"
