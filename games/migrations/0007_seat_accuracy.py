from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_organisers_pause"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="accuracy",
            field=models.FloatField(editable=False, null=True),
        ),
    ]
