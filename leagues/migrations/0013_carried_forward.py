"""A total carried forward is known by a flag, and no longer by the words of its reason."""

from typing import Any

from django.db import migrations, models

WORDS = "Carried forward"


def drop_words(apps: Any, schema_editor: Any) -> None:
    adjustments = apps.get_model("leagues", "Adjustment").objects
    adjustments.filter(reason=WORDS).update(reason="", carried=True)


def restore_words(apps: Any, schema_editor: Any) -> None:
    adjustments = apps.get_model("leagues", "Adjustment").objects
    adjustments.filter(carried=True).update(reason=WORDS, carried=False)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0012_pointing_at_sheets")]

    operations = [
        migrations.AddField(
            model_name="adjustment",
            name="carried",
            field=models.BooleanField(
                default=False, help_text="A total carried forward from a sheet."
            ),
        ),
        migrations.RunPython(drop_words, restore_words),
    ]
