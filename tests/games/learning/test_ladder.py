from accounts.guests.endings import merge
from games.learning import ladder
from games.models import Game, Stats
from games.services import absence
from games.services.lessons import LADDER_STEPS
from tests.factories import GuestFactory
from tests.games.learning.playing import play_through


def win(user, number):
    while (table := play_through(ladder.play(user, number))).seats[0].place != 1:
        pass
    return table.game


def test_the_table_knows_where_the_top_is():
    assert [rung.number for rung in ladder.RUNGS] == [*range(1, LADDER_STEPS + 1)]


def test_a_step_opens_only_when_the_one_below_is_won(client, me):
    assert "Win the steps below" in client.post("/learn/ladder/", {"step": 2}, follow=True).text
    game = win(me, 1)
    assert "Next step" in client.get(game.get_absolute_url()).text
    first, second = (client.post(f"/games/{game.id}/rematch/").url for _ in range(2))
    following = Game.objects.get(status="playing")
    assert first == second == following.get_absolute_url()
    assert (following.lesson_key, following.size) == ("2", 3)
    assert "Play step 2" in client.get("/learn/").text
    assert Stats.objects.get().tally.wins == 1


def test_after_a_loss_the_same_step_comes_again(client, me):
    game = ladder.play(me)
    absence.resign(game.id, me.pk, 1)
    assert "Try again" in client.get(game.get_absolute_url()).text
    client.post(f"/games/{game.id}/again/")
    assert Game.objects.get(status="playing").lesson_key == "1"


def test_a_guests_climb_comes_with_them(user):
    guest = GuestFactory()
    win(guest, 1)
    merge(guest, user)
    assert ladder.climbed(user) == 1
