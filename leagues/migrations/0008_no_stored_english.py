"""Words that the site itself supplied are no longer stored. Pages show them as before."""

from typing import Any

from django.db import migrations

NOT_STARTED = "The game had not started by closing time."


def drop_words(apps: Any, schema_editor: Any) -> None:
    nights, results, adjustments = _tables(apps)
    weeks = nights.filter(dated=False, name__regex=r"^Week (0|[1-9][0-9]{0,2})$")
    for name in set(weeks.values_list("name", flat=True)):
        weeks.filter(name=name).update(name="", week=int(name.removeprefix("Week ")))
    nights.filter(final=True, name="Final").update(name="")
    results.filter(source="time", void=True, reason=NOT_STARTED).update(reason="")
    adjustments.filter(reason="Imported").update(reason="")


def restore_words(apps: Any, schema_editor: Any) -> None:
    nights, results, adjustments = _tables(apps)
    for week in set(nights.exclude(week=None).values_list("week", flat=True)):
        nights.filter(week=week, name="").update(name=f"Week {week}")
    nights.filter(final=True, name="").update(name="Final")
    results.filter(source="time", void=True, reason="").update(reason=NOT_STARTED)
    adjustments.filter(reason="").update(reason="Imported")


def _tables(apps: Any) -> list[Any]:
    return [apps.get_model("leagues", name).objects for name in ("Night", "Result", "Adjustment")]


class Migration(migrations.Migration):
    dependencies = [("leagues", "0007_week_number")]

    operations = [migrations.RunPython(drop_words, restore_words)]
