"""A group, and its people's browsers."""

from django.test import Client
from django.urls import reverse

from core.jobs.running import run_due
from games.models import Game
from games.services import absence, seating
from leagues.groups.services import groups
from leagues.groups.services.scoreboard import Period, scoreboard
from leagues.models import Group
from tests.factories import GuestFactory, UserFactory
from tests.games import tables

ONE_LIFE = {"lives": 1, "free_ride": False}


def browser(user=None):
    client = Client()
    if user:
        client.force_login(user)
    return client


class Family:
    """Rosa has kept the game that Grandad, a guest, won against her and Walter."""

    def __init__(self, **options):
        self.rosa, self.walter = UserFactory(username="Rosa"), UserFactory(username="Walter")
        self.grandad = GuestFactory(display_name="Grandad")
        self.first = won_by(self.grandad, self.rosa, self.walter, **options)
        self.pk = groups.keep(self.first.id, self.rosa, "Sundays", "Europe/London").pk

    @property
    def group(self):
        return Group.objects.get(pk=self.pk)

    def member(self, user):
        return self.group.club.members.get(user=user)

    def url(self, name, *ids):
        return reverse(name, args=[self.group.club.slug, *ids])

    def post(self, user, name, /, *ids, **data):
        return browser(user).post(self.url(name, *ids), data, follow=True)

    def sit(self, *users):
        """Returns the game that the last of them is led to."""
        for user in users:
            led_to = browser(user).post(self.group.link).url
        return game_at(led_to)

    def play(self, winner, *others):
        game = self.sit(winner, *others)
        seating.start(game.id, winner.pk)
        return finish(game, winner)

    def board(self, period=Period.ALL):
        return {str(s.member): (s.wins, s.played) for s in scoreboard(self.group, period)}


def game_at(address):
    return Game.objects.get(pk=address.split("/")[2])


def won_by(winner, *others, house_rules=ONE_LIFE, **options):
    """On a real server, give it more lives: its shuffles are not seeded, and may deal a 31."""
    game = tables.waiting_room(*others, winner, house_rules=house_rules, **options)
    seating.start(game.id, others[0].pk)
    return finish(game, winner)


def finish(game, winner):
    for seat in game.seats.exclude(user=winner).exclude(user=None):
        absence.resign(game.id, seat.user_id, 1)
    game.refresh_from_db()
    assert game.status == Game.Status.FINISHED
    run_due()
    return game


def press_undo(client, page):
    [undo] = [each.extra_tags for each in page.context["messages"] if each.extra_tags]
    return client.post(undo, follow=True)
