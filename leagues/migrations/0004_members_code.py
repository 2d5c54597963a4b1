from typing import Any

from django.db import migrations, models

import leagues.models.club


def give_each_season_a_code(apps: Any, _editor: Any) -> None:
    for season in apps.get_model("leagues", "Season").objects.all():
        season.members_code = leagues.models.club.new_code()
        season.save(update_fields=["members_code"])


class Migration(migrations.Migration):
    dependencies = [("leagues", "0003_upload")]

    operations = [
        migrations.AddField("season", "members_code", models.CharField(max_length=32, null=True)),
        migrations.RunPython(give_each_season_a_code, migrations.RunPython.noop),
        migrations.AlterField(
            "season",
            "members_code",
            models.CharField(default=leagues.models.club.new_code, max_length=32, unique=True),
        ),
    ]
