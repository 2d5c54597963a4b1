from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0006_one_event_a_night")]

    operations = [
        migrations.AddField(
            model_name="night",
            name="week",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="If a sheet gave one.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="adjustment",
            name="reason",
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
