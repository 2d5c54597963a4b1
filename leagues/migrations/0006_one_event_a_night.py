from collections import defaultdict
from typing import Any

from django.db import migrations


def one_event_a_night(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("leagues", "Table").objects.filter(game__event__isnull=False)
    by_night = defaultdict(list)
    for night, event in tables.values_list("night", "game__event"):
        by_night[night].append(event)
    for night, (kept, *spare) in by_night.items():
        apps.get_model("leagues", "Night").objects.filter(pk=night).update(event=kept)
        apps.get_model("games", "Game").objects.filter(event__in=spare).update(event=kept)
        apps.get_model("games", "Event").objects.filter(pk__in=spare).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0010_codes_for_english"), ("leagues", "0005_event_reference")]

    operations = [migrations.RunPython(one_event_a_night)]
