from random import Random

from django.utils import timezone

from games.engine.scoring import THIRTY_ONE
from games.models import Game, ShownHand
from games.services.demo import play_game
from leagues.nights.services import closing_time, online
from leagues.standings.services.figures import figures_of, from_seats
from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, NightFactory, seated
from tests.leagues.nights.test_online import sit


def test_a_whole_game_gives_lives_rounds_and_31s(db):
    players = [UserFactory(username=name) for name in ("Ann", "Bob", "Cy")]  # names set their play
    play_game(game := Game(), players, timezone.now(), Random(3))
    winner, second, last = from_seats(
        {seat.place: seat for seat in game.seats.order_by("place")}
    ).values()
    rounds = game.rounds.count()
    assert (winner.rounds, second.rounds) == (rounds, rounds - 1)
    assert last.rounds < second.rounds
    assert (winner.lives, second.lives, last.lives) == (game.seats.get(place=1).lives, 0, 0)
    hits = ShownHand.objects.filter(value=THIRTY_ONE).count()
    assert winner.thirty_ones + second.thirty_ones + last.thirty_ones == hits > 0


def test_an_online_table_records_its_figures(db):
    night = NightFactory(starts_at=timezone.now())
    members = [MemberFactory(club=night.season.club, user=UserFactory()) for _ in range(2)]
    table = seated(night, *members, online=True)
    online.sync_game(table)
    sit(table, *(member.user for member in members))
    closing_time.close_night(night)
    table.refresh_from_db()
    lives = dict(table.game.seats.values_list("user", "lives"))
    recorded = figures_of(table.result)
    assert [recorded[each.pk].lives for each in members] == [
        lives[each.user_id] for each in members
    ]
