"""Every route of a group, the least standing that opens it, and an address for each."""

from django.urls import reverse

from leagues.groups.services import games
from leagues.groups.urls import urlpatterns
from leagues.models import Kind, Step

MEMBERS = """group group_games group_counted group_strike group_put_back group_people group_you
    group_leave group_keep_phone group_keep"""
RUNNERS = """group_person group_remove group_let_back group_running group_join_names
    group_phone_link group_part_names group_settings group_renew_link group_grow group_shrink
    group_delete"""
SIGNED_IN, ANYONE = ["group_new"], ["group_link"]
NAMES = {pattern.name for pattern in urlpatterns}
COUNTED = "?names=Rosa%0AAunt+May&lives=1&failed_knock=2&r=0--"  # Aunt May wins


def addresses(group, member):
    ids = {
        "games": games.tables_of(group).first().pk,
        "people": member.pk,
        "joined": Step.objects.create(club=group.club, kind=Kind.MERGED).pk,
    }
    found = {}
    for route in urlpatterns:
        values = {
            "slug": group.club.slug,
            "code": group.club.invite_code,
            "game_id": group.games.exclude(table=None).first().game_id,
            "pk": ids.get(str(route.pattern).split("/")[2]),
        }
        found[route.name] = reverse(
            route.name, kwargs={key: values[key] for key in route.pattern.converters}
        )
    found["group_counted"] += COUNTED
    return found
