from datetime import UTC, datetime, timedelta

import factory

from leagues.models import Chair, Club, Member, Night, Result, Season
from leagues.standings.services import results

FIRST_NIGHT = datetime(2026, 1, 13, 19, 30, tzinfo=UTC)


class ClubFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Club

    name = "Tuesday Club"
    slug = factory.Sequence(lambda n: f"club-{n}")
    time_zone = "Europe/London"


class MemberFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Member

    club = factory.SubFactory(ClubFactory)
    name = factory.Sequence(lambda n: f"Member {n}")


class SeasonFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Season

    club = factory.SubFactory(ClubFactory)
    name = "Spring"


class NightFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Night

    season = factory.SubFactory(SeasonFactory)
    starts_at = factory.LazyAttribute(
        lambda night: FIRST_NIGHT + timedelta(weeks=night.season.nights.count())
    )
    closes_at = factory.LazyAttribute(lambda night: night.starts_at + timedelta(hours=4))


def seated(night, *members, **options):
    """A published table of these members."""
    table = night.tables.create(number=night.tables.count() + 1, **{"published": True, **options})
    Chair.objects.bulk_create(Chair(table=table, member=member) for member in members)
    return table


def played(night, *members, places=None):
    """A table whose members finished in this order, unless `places` says otherwise."""
    table = seated(night, *members)
    order = zip(members, places or range(1, len(members) + 1), strict=True)
    by_member = {member.pk: place for member, place in order}
    results.stand(results.enter(table, by_member, Result.Source.ENTERED))
    return table
