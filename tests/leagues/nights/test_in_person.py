import pytest
from django.urls import reverse

from core.refusal import Refusal
from games.live import clock
from leagues.nights.services import closing_time, in_person
from leagues.seasons.services import seasons
from leagues.standings.services.results import members_at
from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, NightFactory, seated


@pytest.fixture
def table(db):
    night = NightFactory(season__house_rules={"lives": 2, "free_ride": False})
    members = [MemberFactory(club=night.season.club, user=UserFactory()) for _ in range(3)]
    return seated(night, *members)


@pytest.fixture
def players(table):
    return members_at(table)


@pytest.fixture
def organiser(table):
    return MemberFactory(club=table.night.season.club, user=UserFactory(), role="organiser")


@pytest.fixture
def tap(client, table):
    def send(member, do, **data):
        client.force_login(member.user)
        url = reverse("table_score", args=[member.club.slug, table.pk])
        data = {"do": do, "seen": in_person.counter_mark(table), **data}
        headers = {"Referer": table.get_absolute_url()}
        page = client.post(url, data, follow=True, headers=headers)
        table.refresh_from_db()
        return page.text

    return send


@pytest.fixture
def enter(tap, players):
    def order(member, *places):
        fields = {f"place-{one.pk}": place for one, place in zip(players, places, strict=False)}
        return tap(member, "order", **fields)

    return order


def places(table):
    table.refresh_from_db()
    return table.result and [in_person.places_in(table.result)[m.pk] for m in members_at(table)]


def test_an_organisers_entry_counts_at_once_ties_and_all(table, organiser, enter):
    enter(organiser, 1, 1, 2)
    assert places(table) == [1, 1, 3]


def test_a_players_entry_waits_for_a_table_mate(table, players, enter, tap):
    enter(players[0], 1, 2, 3)
    enter(players[0], 1, 2, 3)
    entry = table.results.get().pk
    assert "must confirm your entry" in tap(players[0], "confirm", entry=entry)
    assert places(table) is None
    tap(players[1], "confirm", entry=entry)
    assert places(table) == [1, 2, 3]


def test_a_matching_second_entry_confirms(table, players, enter):
    enter(players[0], 2, 1, 3)
    enter(players[2], 2, 1, 3)
    assert places(table) == [2, 1, 3]


def test_conflicting_entries_are_flagged_until_settled(table, players, organiser, enter, tap):
    enter(players[0], 1, 2, 3)
    assert "These entries differ" in enter(players[1], 2, 1, 3)
    enter(players[2], 1, 2, 3)
    assert places(table) is None
    tap(organiser, "confirm", entry=table.results.get(entered_by=players[1]).pk)
    assert places(table) == [2, 1, 3]


def test_a_standing_result_cannot_be_entered_again(table, organiser, enter):
    enter(organiser, 1, 2, 3)
    assert "An organiser can correct it" in enter(organiser, 3, 2, 1)
    assert places(table) == [1, 2, 3]


def test_a_member_from_another_table_cannot_score(table, enter):
    other = MemberFactory(club=table.night.season.club, user=UserFactory())
    assert "and the organisers can score it" in enter(other, 1, 2, 3)


def test_everyone_needs_a_place(players, enter):
    assert f"{players[2].name} has no place yet" in enter(players[0], 1, 2)


def test_table_mates_share_the_counter_and_a_double_tap_counts_once(table, players, tap):
    seen = in_person.counter_mark(table)
    for member in players[:2]:
        tap(member, "round", lowest=players[2].pk, seen=seen)
    assert in_person.count_at(table).lives == (2, 2, 1)
    tap(players[1], "undo")
    assert in_person.count_at(table).lives == (2, 2, 2)


def test_the_counter_yields_the_places(table, players, organiser, tap):
    for loser in players[:2]:
        tap(organiser, "round", lowest=loser.pk, knocker=loser.pk)
    tap(organiser, "send")
    assert places(table) == [3, 2, 1]


def test_the_clock_ranks_an_unfinished_table_by_lives(table, players, tap, time_machine):
    time_machine.move_to(table.night.starts_at)
    tap(players[0], "round", lowest=players[1].pk)
    clock.tick()
    assert places(table) is None
    time_machine.move_to(table.night.closes_at)
    clock.tick()
    assert places(table) == [1, 3, 1]


def test_a_finished_counter_that_nobody_sent_waits_to_be_confirmed(table, players, tap):
    for loser in players[:2]:
        tap(players[2], "round", lowest=loser.pk, knocker=loser.pk)
    assert closing_time.close_night(table.night) == 1
    assert "From the lives counter" in tap(players[0], "confirm", entry=0)
    tap(players[0], "confirm", entry=table.results.get().pk)
    assert places(table) == [3, 2, 1]


def test_house_rules_cannot_change_under_an_open_counter(table, players, organiser, tap, enter):
    season = table.night.season
    tap(players[0], "round", lowest=players[1].pk)
    seasons.change_settings(season.pk, 0, house_rules=season.rules.to_dict(), best=5)
    with pytest.raises(Refusal, match="being counted"):
        seasons.change_settings(season.pk, 1, house_rules={"lives": 3})
    enter(organiser, 1, 2, 3)
    seasons.change_settings(season.pk, 1, house_rules={"lives": 3})
    season.refresh_from_db()
    assert season.rules.lives == 3


def test_a_table_that_counted_no_lives_can_be_entered_after_closing(table, organiser, enter):
    assert closing_time.close_night(table.night) == 1
    enter(organiser, 3, 2, 1)
    assert places(table) == [3, 2, 1]
