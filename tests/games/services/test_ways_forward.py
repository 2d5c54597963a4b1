"""Whatever people do, a player who is connected is never left with nothing to wait for or press."""

import pytest
from django.core.cache import cache
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from games.display.frames import screen_for
from games.display.table import picture_of
from games.live.commands import attempt
from games.services import moves, outages, pace, presence, schedule, seating
from tests.factories import UserFactory
from tests.games.tables import BOT, HIGH, LOW, MIDDLE, buttons, load, play, started, waiting_room

ONWARD = ("move", "ready", "stand-in", "resume", "start", "bot", "take-over", "join", "remove")
people = st.integers(0, 2)


class Evening(RuleBasedStateMachine):
    def __init__(self, clock, users):
        super().__init__()
        self.clock, self.users, self.connected = clock, users, set()
        self.before = transaction.savepoint()
        moves.rng.seed(31)
        cache.clear()

    def teardown(self):
        transaction.savepoint_rollback(self.before)

    @initialize(
        seconds=st.sampled_from([15, 0]),
        stage=st.sampled_from(["one is out", "dealt", "waiting"]),
        bots=st.integers(0, 2),
        counts=st.booleans(),
    )
    def open_a_table(self, seconds, stage, bots, counts):
        rules = {"lives": 1, "free_ride": False}
        options = {"turn_seconds": seconds, "counts": counts, "public": True, "house_rules": rules}
        if stage == "waiting":
            self.game = waiting_room(*self.users[:2], *[BOT] * bots, size=5, **options)
        else:
            self.game = started(
                LOW,
                HIGH,
                MIDDLE,
                players=[*self.users[:2], BOT if bots else self.users[2]],
                **options,
            )
        if stage == "one is out":
            play(self.game, "knock", "stand", *["stand"] * (not bots))
        self.connect(0)

    def offered(self, user):
        screen = screen_for(picture_of(load(self.game)), user.pk)
        return sorted(buttons("".join(screen.regions.values())).values()) if screen else []

    def go_by(self, seconds):
        """As the server does: the clock serves what is due, and open sockets are renewed."""
        until = timezone.now().timestamp() + seconds
        while (now := timezone.now().timestamp()) < until:
            self.clock.shift(min(10, until - now))
            presence.roll_call({(self.game.id, user.pk) for user in self.connected})
            presence.sweep()
            schedule.serve_next()

    @rule(who=people)
    def connect(self, who):
        self.connected.add(self.users[who])
        presence.here(load(self.game), self.users[who].pk)

    @rule(who=people, says_so=st.booleans())
    def disconnect(self, who, says_so):
        self.connected.discard(self.users[who])
        if says_so:
            presence.gone(self.game.id, self.users[who].pk)

    @rule(who=people)
    def leave(self, who):
        if load(self.game).waiting:
            seating.leave(self.game.id, self.users[who].pk)

    @rule(who=people, which=st.integers(0, 11))
    def press(self, who, which):
        """Any button: joining, starting, moving, resigning, pausing. None on offer is refused."""
        self.connect(who)
        if commands := self.offered(user := self.users[who]):
            assert attempt(self.game.id, user, commands[which % len(commands)]) is None

    @rule(who=people, kind=st.sampled_from(["resign", "pause", "knock"]))
    def press_a_rare_one(self, who, kind):
        self.connect(who)
        for command in self.offered(user := self.users[who]):
            if kind in command:
                assert attempt(self.game.id, user, command) is None
                break

    @rule(seconds=st.sampled_from([2, 16, 30, 130]))
    def wait(self, seconds):
        self.go_by(seconds)

    @rule(down_for=st.sampled_from([5, 600]))
    def restart(self, down_for):
        self.clock.shift(down_for)
        outages.give_time_back()

    @invariant()
    def there_is_a_way_forward(self):
        """Within four minutes, or for a pause that someone else holds, a day."""
        for user in sorted(self.connected, key=lambda each: each.pk):
            now, point = timezone.now(), transaction.savepoint()
            assert self.moves_on(user), f"{user} is stuck: {self.offered(user)}"
            transaction.savepoint_rollback(point)
            self.clock.move_to(now)

    def moves_on(self, user):
        version = load(self.game).game.version
        for _ in range(6):
            table = load(self.game)
            if not (table.seat_of(user.pk) and (table.waiting or table.playing)):
                return True
            if table.game.version > version or any(
                c.startswith(ONWARD) for c in self.offered(user)
            ):
                return True
            if table.waiting and table.seat_of(table.game.host_id).user in self.connected:
                return True  # the host is here, and has the button
            if table.game.paused:
                self.clock.shift(pace.PAUSE_HOLDS)
            self.go_by(40)
        return False


@pytest.mark.parametrize("evenings", [10, pytest.param(80, marks=pytest.mark.slow)])
def test_a_table_always_has_a_way_forward(evenings, time_machine):
    users = UserFactory.create_batch(3)
    how = settings(
        max_examples=evenings,
        stateful_step_count=20,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # shrinking a failure takes minutes
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(31)(lambda: Evening(time_machine, users)), settings=how)
