import pytest
from django.utils import timezone

from accounts import suspension
from accounts.deletion import delete_account
from accounts.inbox import reading
from accounts.models import Block, Notice, Profile
from core.jobs.running import run_due
from core.refusal import Refusal
from games.models import Game, Rating
from games.services import absence, seating
from lobby.models import Ticket
from lobby.queue import calls, display, services
from tests.factories import UserFactory
from tests.games.tables import HIGH, LOW, started
from tests.lobby.queue.queueing import call_of, called, confirm, dealt, later, queued, states

pytestmark = pytest.mark.django_db


def told(person):
    return [entry.told.sentence for entry in reading.entries(person.pk)]


def test_four_are_called_and_dealt_in_once_all_have_confirmed():
    people = queued(4)
    calls.tick()
    assert told(people[0]) == ["Players found for a rated game"]
    confirm(*people[:3])
    assert (dealt(), told(people[0])) == ([], [])
    confirm(people[3])
    assert dealt() == [set(people)]
    game = Game.objects.get()
    assert (game.status, game.counts, game.turn_seconds) == ("playing", True, 30)
    assert [told(person) for person in people] == [["Your rated game has begun"]] * 3 + [[]]


def test_someone_playing_bots_is_called_when_another_comes(time_machine):
    (first,) = queued(1)
    practice = seating.play_bots(first)
    later(time_machine, 300)
    (second,) = queued(1)
    later(time_machine, 5)
    assert told(first) == []
    later(time_machine, 5)
    assert told(first) == ["Players found for a rated game"]
    confirm(first, second)
    assert dealt() == [{first, second}]
    assert Game.objects.get(pk=practice.pk).status == "playing"


def test_a_crowd_is_seated_by_its_stored_ratings():
    people = UserFactory.create_batch(16)
    for at, person in enumerate(people):
        Rating.objects.create(user=person, mu=10 + at % 4 * 10, last_played_at=timezone.now())
        services.join(person)
    calls.tick()
    assert states(people).count("called") == 4
    run_due()
    confirm(*people)
    tables = sorted(dealt(), key=lambda table: min(person.pk for person in table))
    assert tables == [set(people[at::4]) for at in range(4)]


def test_whoever_does_not_answer_is_left_out(time_machine):
    *ready, silent = people = called(3)
    confirm(*ready)
    later(time_machine, 25)
    assert dealt() == []
    later(time_machine, 5)
    assert (dealt(), states(people)) == ([set(ready)], ["dealt", "dealt", "missed"])
    assert not Notice.objects.filter(user=silent).exists()


def test_a_late_answer_does_not_count_even_before_the_clock_has_looked(time_machine):
    people = called(2)
    confirm(people[0])
    time_machine.move_to(timezone.now() + calls.TO_ANSWER)
    assert told(people[1]) == []
    confirm(people[1])
    assert (dealt(), states(people)) == ([], ["waiting", "missed"])


def test_the_one_who_is_let_down_keeps_their_place_and_must_confirm_again(time_machine):
    first, second = called(2)
    old_call, joined_at = call_of(first), Ticket.objects.get(user=first).joined_at
    confirm(first)
    services.leave(second.pk)
    assert Ticket.objects.get().joined_at == joined_at
    (third,) = queued(1)
    later(time_machine, 10)
    confirm(third)
    services.confirm(first.pk, old_call)
    assert (dealt(), states([first, third])) == ([], ["called", "ready"])


def test_when_the_only_one_yet_to_answer_leaves_the_rest_are_dealt_in():
    *ready, leaver = called(3)
    confirm(*ready)
    assert services.leave(leaver.pk)
    assert dealt() == [set(ready)]
    assert not services.leave(ready[0].pk)


def test_a_call_ends_when_only_one_is_left_in_it():
    first, second = called(2)
    services.leave(second.pk)
    assert (states([first]), told(first)) == (["waiting"], [])


def test_an_answer_from_before_an_outage_deals_nobody_in(time_machine):
    *ready, _ = people = called(3)
    confirm(*ready)
    later(time_machine, 600)
    assert (dealt(), states(people)) == ([], ["called", "called", "missed"])


def test_double_taps_change_nothing():
    people = called(2)
    confirm(people[0], people[0])
    services.join(people[0])
    assert states(people) == ["ready", "called"]
    confirm(people[1], *people)
    with pytest.raises(Refusal, match="Finish the game"):
        services.join(people[0])
    assert dealt() == [set(people)]


def test_someone_who_has_resigned_can_look_again():
    people = called(3)
    confirm(*people)
    absence.resign(Game.objects.get().pk, people[0].pk, 1)
    services.join(people[0])
    assert states(people) == ["waiting", "dealt", "dealt"]


def test_blocked_people_are_not_called_together(time_machine):
    people = queued(2)
    Block.objects.create(user=people[1], blocked=people[0])
    later(time_machine, 20)
    assert states(people) == ["waiting"] * 2


@pytest.mark.parametrize(
    ("meanwhile", "left"),
    [
        (lambda odd, other: Block.objects.create(user=odd, blocked=other), "waiting"),
        (lambda odd, _: suspension.suspend(odd, "Spam"), "away"),
        (lambda odd, _: delete_account(odd), "away"),
        (
            lambda odd, _: started(
                LOW, HIGH, players=[odd, UserFactory()], counts=True, turn_seconds=30
            ),
            "playing",
        ),
    ],
)
def test_what_happens_after_confirming_is_checked_at_the_deal(meanwhile, left):
    first, second, odd = called(3)
    Ticket.objects.filter(user=odd).update(joined_at=timezone.now())
    confirm(first, odd)
    meanwhile(odd, first)
    confirm(second)
    assert (dealt(), states([odd])) == ([{first, second}], [left])


def test_starting_a_game_with_people_leaves_the_queue(django_capture_on_commit_callbacks):
    people = called(2)
    with django_capture_on_commit_callbacks(execute=True):
        seating.play_bots(people[0])
    assert states(people) == ["called"] * 2
    with django_capture_on_commit_callbacks(execute=True):
        started(LOW, HIGH, players=[people[0], UserFactory()])
    assert states(people) == ["playing", "waiting"]


def test_only_those_with_a_page_open_are_counted_or_called(time_machine):
    gone, hidden = people = queued(2)
    Profile.objects.filter(user=hidden).update(appear_online=False, private=True)
    assert (display.look().waiting, display.look().standing(hidden.pk).others) == (2, 1)
    later(time_machine, 60, gone=[gone])
    assert (display.look().waiting, states(people)) == (1, ["away", "waiting"])


def test_a_wait_ends_after_half_an_hour_and_is_then_forgotten(time_machine):
    people = queued(1)
    later(time_machine, 30 * 60)
    assert states(people) == ["expired"]
    later(time_machine, 10 * 60)
    assert states(people) == [None]


def test_deleting_an_account_erases_its_ticket(django_capture_on_commit_callbacks):
    people = called(2)
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(people[0])
    assert states(people) == [None, "waiting"]


def test_an_empty_queue_costs_the_clock_one_read(django_assert_num_queries):
    with django_assert_num_queries(1):
        calls.tick()
