from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0005_event_times")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="paused_by_organiser",
            field=models.BooleanField(default=False),
        ),
    ]
