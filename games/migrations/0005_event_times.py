from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0004_event")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="event_ends_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="no_show_at",
            field=models.DateTimeField(
                blank=True, help_text="From then, those present may start alone.", null=True
            ),
        ),
    ]
