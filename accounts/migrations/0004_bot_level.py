from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("accounts", "0003_name_zone_privacy"),)

    operations = (
        migrations.AddField(
            model_name="profile",
            name="bot_level",
            field=models.CharField(default="steady", max_length=16),
        ),
    )
