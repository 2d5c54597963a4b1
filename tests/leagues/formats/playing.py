"""A cup or a Swiss, played through the services. Players go by number, and 1 is the best."""

from random import Random

from leagues.formats.services import cups
from leagues.models import Attendance, Member, Night, Result, Season, Table
from leagues.nights.services import draws
from leagues.standings.services import results
from tests.leagues.factories import NightFactory, SeasonFactory


class Contest:
    def __init__(self, players, through=2, **settings):
        self.season = SeasonFactory(name="The Cup", final_size=0, **{"format": "cup"} | settings)
        self.club = self.season.club
        made = Member.objects.bulk_create(
            Member(club=self.club, name=f"Player {at}") for at in range(1, players + 1)
        )
        self.members = dict(enumerate(made, 1))
        self.number = {member.pk: at for at, member in self.members.items()}
        if self.season.is_cup:
            league = SeasonFactory(club=self.club)
            for at, member in self.members.items():
                league.adjustments.create(member=member, points=1000 - at)
            cups.set_up(
                self.season, through=through, seeding=Season.Seeding.STANDINGS, seeded_from=league
            )
        self.new_night()

    def new_night(self, without=()):
        self.night_id = NightFactory(season=self.season).pk
        Attendance.objects.bulk_create(
            Attendance(night_id=self.night_id, member=member, checked_in="room")
            for at, member in self.members.items()
            if at not in without
        )

    @property
    def night(self):
        return Night.objects.get(pk=self.night_id)

    def mark(self, way, *players):
        rows = self.night.attendance.filter(member__in=[self.members[each] for each in players])
        rows.update(checked_in=way)

    def draft(self):
        draws.draw_night(self.night, self.night.version, 1, Random(1))

    def draw(self):
        self.draft()
        draws.publish(self.night, self.night.version)
        return [self.players_at(table) for table in self.open_tables()]

    def open_tables(self):
        return list(Table.objects.filter(night__season=self.season, result=None))

    def players_at(self, table):
        return self.numbers(table.chairs.values_list("member", flat=True))

    def numbers(self, ids):
        return sorted(self.number[pk] for pk in ids)

    def table_of(self, player, game=1):
        return self.night.tables.get(game_number=game, chairs__member=self.members[player])

    def finish(self, table, places=None):
        """To form, unless `places` by player says otherwise."""
        places = places or {each: each for each in self.players_at(table)}
        by_member = {self.members[each].pk: place for each, place in places.items()}
        results.stand(results.enter(table, by_member, Result.Source.ENTERED))

    def void(self, table):
        results.void(table, Result.Source.CORRECTED, None, "")

    def finish_all(self):
        for table in self.open_tables():
            self.finish(table)

    def play(self):
        seating = self.draw()
        self.finish_all()
        return seating
