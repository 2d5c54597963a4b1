import pytest
from django.core.management import call_command

from core.refusal import Refusal
from games.history.rebuild import rebuild
from games.models import HeadToHead, Rating, Stats
from tests.factories import UserFactory
from tests.games.results import RATED, all_figures, beats, played_out, resign
from tests.games.tables import BOT, HIGH, LOW, started


@pytest.fixture
def people(db):
    ann, bob, cat = UserFactory.create_batch(3)
    first_dealt_last_finished = started(HIGH, LOW, players=[cat, ann], **RATED)
    beats(ann, bob)
    played_out([ann, bob, cat], **RATED)
    played_out([ann, BOT, cat])
    resign(first_dealt_last_finished, 1)
    started(HIGH, LOW, players=[ann, bob])
    return ann, bob, cat


def test_a_rebuild_restores_the_very_same_figures(people, capsys):
    before = all_figures()
    Stats.objects.update(totals={})
    Rating.objects.update(mu=1)
    HeadToHead.objects.create(user=people[0], opponent=UserFactory(), with_bots=False, games=9)
    call_command("rebuild")
    assert all_figures() == before
    assert "Read 4 of 4 games." in capsys.readouterr().out


def test_a_game_that_ends_during_a_rebuild_is_counted_once(people):
    live = []

    def meanwhile(*_):
        beats(*people[:2])
        live.extend(all_figures())

    assert rebuild(meanwhile) == 5
    assert all_figures() == live


def test_a_rebuild_gives_up_if_a_game_is_deleted_under_it(people):
    game = beats(*people[:2])
    with pytest.raises(Refusal, match="deleted meanwhile"):
        rebuild(lambda *_: game.delete())
    assert Rating.objects.get(user=people[0]).games == 4


def test_a_win_over_an_erased_account_still_counts(user):
    loser = UserFactory()
    beats(user, loser)
    loser.delete()
    call_command("rebuild")
    assert Rating.objects.get().skill.points == 1579
