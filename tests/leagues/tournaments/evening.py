"""A tournament and its entrants, with the clock in the test's hands."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from accounts import presence
from accounts.inbox import KINDS
from accounts.models import Notice
from core.jobs.running import run_due
from games.engine import Rules
from games.models import Game
from games.services import absence
from games.services import presence as seats
from leagues.models import Tournament
from leagues.tournaments.services import entries, running, scheduling
from leagues.tournaments.services.change import whole
from tests.factories import UserFactory
from tests.games import tables
from tests.leagues.groups.family import browser

MOST_STEPS = 40


class Evening:
    def __init__(self, clock, players=0, maker=None, **terms):
        self.clock, self.maker = clock, maker or UserFactory()
        rules = Rules() if terms.get("rated") else Rules(lives=1, free_ride=False)
        terms = {"starts_at": timezone.now() + timedelta(hours=2), "rules": rules, **terms}
        made = scheduling.schedule(self.maker, scheduling.Terms("Friday", **terms), "Europe/London")
        self.pk, self.slug = made.pk, made.club.slug
        self.players = UserFactory.create_batch(players)
        for user in self.players:
            entries.enter(made, user)

    @property
    def now(self):
        return whole().get(pk=self.pk)

    def url(self, name="tournament"):
        return reverse(name, args=[self.slug])

    def page(self, user=None):
        return browser(user).get(self.url()).text

    def post(self, user, name, /, **data):
        return browser(user).post(self.url(name), data, follow=True)

    def tick(self):
        running.on_tick()
        run_due()

    def wait(self):
        """Until it next acts."""
        self.clock.return_value = self.now.due_at
        self.tick()

    def start(self, present=None):
        while self.now.due_at < self.now.night.starts_at:
            self.wait()
        self.clock.return_value = self.now.due_at
        presence.renew([user.pk for user in (self.players if present is None else present)])
        self.tick()
        return self

    def games(self):
        now = self.now
        ours = {"league_table__night": now.night, "league_table__game_number": now.round}
        return list(Game.objects.filter(**ours).order_by("league_table__number"))

    def drawn(self):
        return {user for game in self.games() for user in people_at(game)}

    def sit(self, absent=()):
        for game in self.games():
            for user in set(people_at(game)) - set(absent):
                seats.here(tables.load(game), user.pk)

    def play_round(self):
        """Whoever has the oldest account wins each table."""
        self.sit()
        if any(game.status == Game.Status.WAITING for game in self.games()):
            self.clock.return_value = self.now.due_at
            self.sit()
            self.tick()
        self.finish_games()

    def finish_games(self):
        for game in self.games():
            if game.status == Game.Status.PLAYING:
                _, *losers = sorted(seat.user_id for seat in tables.load(game).people_in)
                for user_id in losers:
                    absence.resign(game.id, user_id, 1)
        self.tick()

    def play_out(self):
        for _ in range(MOST_STEPS):
            if self.now.due_at is None:
                return self
            self.play_round() if self.now.state in Tournament.IN_A_ROUND else self.wait()
        raise AssertionError("It never ended.")


def people_at(game):
    return [seat.user for seat in game.seats.select_related("user")]


def told(user):
    """What their inbox says now, oldest first."""
    notices = Notice.objects.filter(user=user).order_by("pk")
    return [said[0] for each in notices if (said := KINDS[each.kind].describe(each))]
