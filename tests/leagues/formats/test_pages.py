from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from core.refusal import Refusal
from leagues.demo.cup import add_cup
from leagues.formats.services import cups, progress
from leagues.history.services.undo import undo
from leagues.models import Kind, Season
from leagues.nights.services import check_in, reseat
from leagues.seasons.services import seasons
from tests.leagues.factories import MemberFactory
from tests.leagues.formats.playing import Contest
from tests.leagues.person import Person, address

pytestmark = pytest.mark.django_db


def words(tab):
    return " ".join(strip_tags(tab.html).split())


def correct(person, contest, table, places):
    """Returns the preview."""
    tab = person.open("table_correct", table)
    form = tab.client.get(tab.address).context["form"]
    typed = {field.name: places[int(field.label.split()[-1])] for field in form.player_fields}
    return tab.press("See who moves", reason="Misread", **typed)


def test_a_season_needs_only_a_name_and_can_start_as_a_cup(owner, spring):
    owner.open("season_new", spring.club).press("Start the season", name="Plain")
    tab = owner.open("season_new", spring.club)
    chosen = {"name": "Cup", "format": "cup", "through": "1", "seeding": "standings"}
    assert "Choose the season whose standings" in tab.press("Start the season", **chosen).html
    tab.press("Start the season", **chosen, seeded_from=spring.pk)
    assert Season.objects.get(name="Plain").format == "league"
    cup = Season.objects.get(name="Cup")
    assert (cup.is_cup, cup.through, cup.seeded_from, cup.final_size) == (True, 1, spring, 0)
    assert seasons.current_season(spring.club).name == "Plain"
    owner.open("season_add_nights", cup).press("Add", day="2099-01-01", time="19:30")
    assert cup.nights.count() == 1


def test_a_format_is_changed_and_undone_but_not_once_the_cup_has_begun():
    contest = Contest(8, format="league")
    olive = Person(contest.club)
    stale = olive.open("season_format", contest.season)
    saved = stale.press("Save", format="cup")
    saved.send(saved.undo, saved.undo.data)
    assert Season.objects.get(pk=contest.season.pk).format == "league"
    olive.open("season_format", contest.season).press("Save", format="cup")
    step = contest.season.steps.last()
    contest.draft()
    assert "Discard that draw first" in stale.press("Save", format="swiss", shown=None).html
    contest.draw()
    assert not olive.open("season_format", contest.season).offers("Save")
    settings = olive.open("season_settings", contest.season)
    assert "The cup has begun" in settings.press("Save", table_size=5).html
    assert "Divisions" not in settings.html
    assert "No final" not in settings.html
    assert "A cup has no divisions" in settings.press("Save", final_size=4).html
    assert settings.press("Save", name="Renamed").said == "Settings saved."
    with pytest.raises(Refusal, match="The cup has begun"):
        undo(step, olive.member)


def test_a_draw_and_its_seeds_are_undone_and_redone():
    cup = Contest(8)
    olive = Person(cup.club)
    olive.open("night", cup.night).press("Draw round 1")
    undone = undo(cup.season.steps.filter(kind=Kind.DRAWN).get(), olive.member)
    assert not cup.season.entries.exists()
    undo(undone.step, olive.member)
    assert cup.season.entries.get(seed=1).member == cup.members[1]


def test_two_organisers_list_entrants_and_only_those_play():
    cup = Contest(8)
    pks = [member.pk for member in cup.members.values()]
    one, other = (Person(cup.club).open("cup_entrants", cup.season) for _ in range(2))
    one.press("Save the entrants", member=pks[:3])
    other.press("Save the entrants", member=pks[3:7])
    assert "has left the club" in one.press("Save the entrants", member=[0]).html
    cup.mark("", 7)
    night = Person(cup.club).open("night", cup.night)
    assert "out of the cup if this round is played: Player 7." in night.html
    assert sorted(each for table in cup.draw() for each in table) == [1, 2, 3, 4, 5, 6]
    assert "The cup has begun" in one.press("Save the entrants", member=pks).html


def test_someone_withdraws_and_is_put_back():
    cup = Contest(8)
    cup.play()
    tab = Person(cup.club).open("cup_entrants", cup.season).press("Withdraw Player 2")
    assert cup.numbers(progress.still_in(cup.season)) == [1, 3, 4]
    tab.press("Put back Player 2")
    assert cup.draw() == [[1, 2, 3, 4]]
    with pytest.raises(Refusal, match="not in the cup"):
        cups.withdraw(cup.season, cup.members[8])


def test_the_night_offers_one_round_at_a_time_and_no_seat_to_those_knocked_out():
    cup = Contest(8)
    olive = Person(cup.club)
    tab = olive.open("night", cup.night).press("Draw round 1").press("Publish")
    assert "once the last 2 results are in" in tab.html
    assert not tab.offers("Draw")
    cup.finish_all()
    assert "has not been decided" in olive.open("season_close", cup.season).html
    tab = olive.open("night", cup.night).press("Draw the final").press("Publish")
    assert not tab.offers("Seat")
    assert check_in.waiting(cup.night, 2) == []
    with pytest.raises(Refusal, match="not in this round"):
        reseat.arrive(cup.night, cup.night.version, cup.members[8], "room")
    cup.finish_all()
    for route, thing in (("night", cup.night), ("night_screen", cup.night), ("club", cup.club)):
        assert "The cup goes to Player 1" in words(olive.open(route, thing))


def test_a_correction_names_the_later_tables_until_they_are_put_right():
    cup = Contest(16)
    olive = Person(cup.club)
    cup.play()
    cup.draw()
    first, later = cup.table_of(8), cup.table_of(8, game=2)
    harmless = correct(olive, cup, first, {8: 1, 1: 2, 9: 3, 16: 4})
    assert "No later table is affected" in harmless.html
    preview = correct(olive, cup, first, {1: 1, 9: 2, 8: 3, 16: 4})
    assert "Now through: Player 9. No longer through: Player 8." in words(preview)
    assert f"{later}, {cup.night} Seated here: Player 8." in words(preview)
    warning = f"Player 8 did not go through, but has a seat at {later.in_a_sentence}"
    assert warning in words(preview.press("Save"))
    assert warning in words(olive.open("night", cup.night))
    reseat.substitute(cup.night, cup.night.version, cup.members[8], cup.members[9])
    assert "did not go through" not in olive.open("cup_bracket", cup.season).html


def test_a_correction_reaches_another_tables_runner_up_and_a_draft():
    cup = Contest(12, through=1)
    olive = Person(cup.club)
    cup.play()
    cup.draft()  # 1, 2 and 3, with 4 as the best runner-up
    preview = correct(olive, cup, cup.table_of(1), {1: 1, 6: 1, 7: 3, 12: 4})
    assert "Now through: Player 6. No longer through: Player 4." in words(preview)
    preview.press("Save")
    assert "To put that right, draw again." in olive.open("night_seating", cup.night).html
    bracket = Person(cup.club, "member").open("cup_bracket", cup.season)
    assert "Through on seeding" in bracket.html
    assert "did not go through" not in bracket.html  # a draft is for organisers


def test_a_swiss_correction_says_that_later_rounds_stay():
    swiss = Contest(4, format="swiss")
    olive = Person(swiss.club)
    swiss.play()
    places, said = {1: 2, 2: 1, 3: 3, 4: 4}, "their tables stay as they are"
    assert said not in correct(olive, swiss, swiss.table_of(1), places).html
    olive.open("night", swiss.night).press("Draw round 2").press("Publish")
    assert said in correct(olive, swiss, swiss.table_of(1), places).html


def test_the_bracket_downloads_with_names_as_text():
    cup = Contest(8)
    cup.members[1].name = "=<b>One"
    cup.members[1].save()
    cup.play()
    reader = Person(cup.club, "member")
    assert "=&lt;b&gt;One" in reader.open("cup_bracket", cup.season).html
    lines = reader.client.get(
        address("cup_bracket", cup.season), {"format": "csv"}
    ).text.splitlines()
    assert len(lines) == 9
    assert lines[1].endswith(",1,1,'=<b>One,1,Through")


@pytest.mark.slow
def test_the_bracket_and_the_screen_read_no_more_for_a_larger_cup():
    def queries(players):
        cup = Contest(players)
        cup.play()
        cup.draw()
        reader = Person(cup.club, "member")
        with CaptureQueriesContext(connection) as seen:
            reader.open("cup_bracket", cup.season)
            reader.open("night_screen", cup.night)
        return len(seen)

    assert queries(48) <= queries(16)


def test_the_demo_cup_waits_for_its_final(spring):
    MemberFactory.create_batch(13, club=spring.club)
    cup = add_cup(spring.club, spring, Random(1))
    assert len(progress.still_in(cup)) == 4
    assert not progress.is_over(cup)
