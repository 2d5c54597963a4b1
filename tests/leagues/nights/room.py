"""A published night of two games, and an organiser to put it right."""

from django.urls import reverse

from leagues.history.services.undo import undo
from leagues.models import Attendance, Chair, Member, Night, Step, Table
from leagues.nights.services import in_person
from leagues.scoring.counter import Taps
from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, NightFactory

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal"]
DRAW = {(1, 1): "ABCD", (1, 2): "EFGH", (2, 1): "ABEF", (2, 2): "CDGH"}


class Room:
    """People go by their initials. Zoe is a member who has no seat."""

    def __init__(self, client):
        self.client, self.night = client, NightFactory(games=2)
        self.club = self.night.season.club
        self.people = {
            name[0]: MemberFactory(club=self.club, name=name, user=UserFactory())
            for name in [*NAMES, "Zoe"]
        }
        self.boss = MemberFactory(club=self.club, name="Olive", user=UserFactory(), role="owner")
        for name in NAMES:
            self.night.attendance.create(member=self[name[0]], checked_in="room")
        for (game, number), initials in DRAW.items():
            table = self.night.tables.create(game_number=game, number=number, published=True)
            Chair.objects.bulk_create(Chair(table=table, member=self[each]) for each in initials)
        client.force_login(self.boss.user)

    def __getitem__(self, initial):
        return self.people[initial]

    def table(self, game, number):
        return Table.objects.get(night=self.night, game_number=game, number=number)

    def chair(self, game, initial):
        return self[initial].chairs.get(table__game_number=game).pk

    def seats(self, game):
        tables = Table.objects.filter(night=self.night, game_number=game)
        return ["".join(sorted(each.member.name[0] for each in t.chairs.all())) for t in tables]

    def order(self, game, number):
        result = self.table(game, number).result
        return result and "".join(each.member.name[0] for each in result.placings.all())

    def places(self, initials):
        return {self[each].pk: place for place, each in enumerate(initials, 1)}

    def enter(self, game, number, initials, by=None):
        in_person.enter_order(self.table(game, number), by or self.boss, self.places(initials))

    def lose_a_life(self, game, number, initial):
        table, taps = self.table(game, number), Taps(frozenset([self[initial].pk]))
        in_person.score_round(table, self.boss, in_person.counter_mark(table), taps)

    @property
    def version(self):
        return Night.objects.get(pk=self.night.pk).version

    def url(self, route, thing=None):
        return reverse(route, args=[self.club.slug, (thing or self.night).pk])

    def page(self, route, thing=None):
        return self.client.get(self.url(route, thing)).text

    def post(self, route, thing=None, query="", /, **data):
        data, back = {"version": self.version, **data}, (thing or self.night).get_absolute_url()
        answer = self.client.post(
            self.url(route, thing) + query, data, follow=True, HTTP_REFERER=back
        )
        assert answer.status_code == 200
        return answer.text

    def change(self, query="", /, **data):
        return self.post("night_change", None, query, **data)

    def slip(self, game, number, initials, **more):
        """`more` may say who sat in a listed player's seat, as A="E" or A="nobody"."""
        places = {f"place-{pk}": place for pk, place in self.places(initials).items()}
        table = self.table(game, number)
        return self.post("table_score", table, do="order", **places, **self._who(more))

    def correct(self, game, number, initials, **more):
        table = self.table(game, number)
        values = {f"value_{pk}": place for pk, place in self.places(initials).items()}
        data = {"seen": table.result_id, "reason": "Slip", **values, **self._who(more)}
        return self.post("table_correct", table, **data)

    def _who(self, fields):
        def sitter(who):
            return self[who].pk if who in self.people else who

        return dict(
            (f"who_{self[key].pk}", sitter(value)) if key in self.people else (key, value)
            for key, value in fields.items()
        )

    def state(self):
        tables = Table.objects.filter(night=self.night)
        return [
            list(tables.values_list("pk", "online", "published", "counter", "result")),
            list(Chair.objects.values_list("pk", "table", "member")),
            list(Attendance.objects.order_by("pk").values_list("member", "checked_in")),
            list(Member.objects.values_list("pk")),
            Night.objects.get(pk=self.night.pk).games,
            [[in_person.places_in(each) for each in in_person.entries_at(t)] for t in tables],
        ]

    def undo(self):
        undo(Step.objects.last(), self.boss)
