"""Someone who uses a club through its pages, and may leave one open for later."""

from dataclasses import dataclass
from functools import cached_property

from django.test import Client
from django.urls import reverse

from leagues.models import Club, Member, Night, Table
from tests.factories import UserFactory
from tests.guards.offers.pages import Page
from tests.leagues.factories import MemberFactory


def address(route, thing):
    if isinstance(thing, Club):
        return reverse(route, args=[thing.slug])
    owner = thing.night if isinstance(thing, Table) else thing
    club = owner.season.club if isinstance(owner, Night) else owner.club
    return reverse(route, args=[club.slug, thing.pk])


@dataclass
class Tab:
    client: Client
    address: str
    html: str
    said: str

    @cached_property
    def page(self):
        return Page(self.address, self.html)

    def buttons(self):
        return list(self.page.buttons())

    @property
    def undo(self):
        """The button beside the message, if there is one."""
        beside = (each for each in self.buttons() if "undoable" in each.form.get("class", ""))
        return next(beside, None)

    def offers(self, label):
        return any(button.label.startswith(label) for button in self.buttons())

    def press(self, label, **typed):
        button = next(each for each in self.buttons() if each.label.startswith(label))
        return self.send(button, button.data | typed)

    def send(self, button, data, **options):
        data = {name: value for name, value in data.items() if value is not None}
        return _tab(
            self.client, getattr(self.client, button.method), button.address, data, **options
        )


def _tab(client, ask, start, data=None, or_turned_away=False):
    response = ask(start, data, follow=True)
    assert response.status_code in ((200, 403, 404) if or_turned_away else (200,)), start
    arrived = response.redirect_chain[-1][0] if response.redirect_chain else start
    said = " ".join(map(str, response.context["messages"]))
    return Tab(client, arrived, response.content.decode(), said)


class Person:
    def __init__(self, club, role="organiser", member=None, **details):
        self.member: Member = member or MemberFactory(
            club=club, user=UserFactory(), role=role, **details
        )
        self.client = Client()
        self.client.force_login(self.member.user)

    def go(self, path, **options):
        return _tab(self.client, self.client.get, path, **options)

    def open(self, route, thing, query=""):
        return self.go(address(route, thing) + query)
