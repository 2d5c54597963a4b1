"""Where an organiser slips with cups, figures, teams, news, honours and subs."""

from decimal import Decimal

import pytest
from django.utils import timezone

from games.display import frames
from games.display.table import picture_of
from games.services import absence
from leagues.formats.services.bracket import cup_of
from leagues.models import Fee, Season
from leagues.nights.services import online
from leagues.seasons.services import seasons
from leagues.teams.services.lineups import Lineups
from tests.factories import UserFactory
from tests.games import tables
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, seated
from tests.leagues.formats.playing import Contest
from tests.leagues.nights.test_online import sit
from tests.leagues.person import Person

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("figure", "winner", "loser", "said"),
    [
        ("lives", 0, 2, "has more lives left than"),
        ("rounds", 2, 40, "survived more rounds than"),
        ("lives", 9, 0, "less than or equal to 3"),
        ("thirty_ones", 31, 0, "less than or equal to 8"),
    ],
)
def test_figures_that_cannot_be_are_refused(spring, owner, players, figure, winner, loser, said):
    Season.objects.update(scoring={figure: "1"})
    ann, bert = players[:2]
    table = seated(NightFactory(season=spring, starts_at=timezone.now()), ann, bert)
    tab = owner.open("league_table", table, "?way=order")
    save = next(each for each in tab.buttons() if each.data.get("do") == ["order"])

    typed = {f"{figure}-{ann.pk}": winner, f"{figure}-{bert.pk}": loser}
    assert said in tab.send(save, save.data | typed).html
    assert not table.results.exists()


def test_table_winners_are_kept_apart_whatever_their_seeds():
    cup = Contest(16)
    cup.draw()
    for table in cup.open_tables():
        first, second, *rest = cup.players_at(table)
        order = [second, first, *rest] if first in (2, 3) else [first, second, *rest]
        cup.finish(table, {player: place for place, player in enumerate(order, 1)})
    lines = cup_of(cup.season).rounds[0].lines
    winners = set(cup.numbers(line.member for line in lines if line.place == 1))
    assert [len(winners & set(table)) for table in cup.draw()] == [2, 2]


def test_closing_a_cup_names_a_seat_that_was_not_earned():
    cup = Contest(8)
    cup.play()
    cup.play()
    cup.finish(cup.table_of(1), {4: 1, 5: 2, 8: 3, 1: 4})
    assert "did not go through" in Person(cup.club).open("season_close", cup.season).html


def test_a_league_is_no_sequel_to_a_cup(spring):
    cup = SeasonFactory(club=spring.club, format="cup")
    cup.closed_at = timezone.now()
    SeasonFactory(club=spring.club)
    assert seasons.sequel_of(cup) is None
    assert SeasonFactory(club=spring.club, format="cup") == seasons.sequel_of(cup)


def test_an_online_game_ends_with_the_way_back_to_its_table(spring):
    members = [MemberFactory(club=spring.club, user=UserFactory()) for _ in range(2)]
    table = seated(NightFactory(season=spring, starts_at=timezone.now()), *members, online=True)
    online.sync_game(table)
    sit(table, *(member.user for member in members))
    absence.resign(table.game_id, members[0].user_id, 1)

    screen = frames.screen_for(picture_of(tables.load(table.game)), members[1].user_id)
    assert f'href="{table.get_absolute_url()}">Back to the club' in frames.frame(screen)


def test_someone_online_is_told_when_their_table_is_in_the_room(spring, players):
    night, mo = NightFactory(season=spring, starts_at=timezone.now()), Person(spring.club, "member")
    seated(night, mo.member, players[0])
    assert "video call" not in mo.open("night", night).html
    night.attendance.update_or_create(member=mo.member, defaults={"checked_in": "online"})
    assert "video call" in mo.open("night", night).html


def test_the_big_screen_shows_no_private_notices(spring, owner):
    night = NightFactory(season=spring)
    assert 'id="arrivals"' in owner.open("night", night).html
    assert 'id="arrivals"' not in owner.open("night_screen", night).html


def test_the_same_post_from_a_fresh_page_is_posted_once(spring, owner):
    for _ in range(2):
        after = owner.open("news_new", spring.club).press("Post it", title="Supper")
    assert "in the news already" in after.html
    assert spring.club.posts.count() == 1


def test_a_pasted_member_is_not_added_beside_their_own_name(spring, owner):
    MemberFactory(club=spring.club, name="Alf Harris")
    spring.club.honours.create(year=1987, name="alf harris")
    tab = owner.open("honours_paste", spring.club)
    assert "on the board already" in tab.press("Add", lines="1987 Alf Harris").html


def test_pasted_teams_take_and_and_a_name_with_a_comma(spring, owner):
    for name in ("Smith, John", "Gus", "Hal", "Ivy", "Jo"):
        MemberFactory(club=spring.club, name=name)
    tab = owner.open("teams_paste", spring)
    save = next(each for each in tab.buttons() if "lines" in each.data)
    tab.send(save, save.data | {"lines": "Smith, John & Ivy\nGus, Hal and Jo"})
    assert list(Lineups(spring).names.values()) == ["Ivy & Smith, John", "Gus & Hal & Jo"]


def test_a_fee_takes_the_sign_that_was_typed_and_goes_on_to_the_next_season(spring, owner):
    tab = owner.open("season_fee", spring)
    save = next(each for each in tab.buttons() if "amount" in each.data)
    tab.send(save, save.data | {"amount": "£2,50", "per": "night"})

    fee = Fee.objects.get(season=seasons.start_next(spring, "Autumn", {}))
    assert (fee.per, fee.amount, fee.currency) == ("night", Decimal("2.50"), "GBP")
