import json
import zlib
from itertools import islice
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.core.signing import b64_decode
from django.db import migrations, models


def owner(session_data: str) -> int | None:
    """The signature is not checked: during a restore, the backup's key is not yet in use."""
    payload = session_data.partition(":")[0].encode()
    try:
        data = b64_decode(payload.removeprefix(b"."))
        text = zlib.decompress(data) if payload.startswith(b".") else data
        return int(json.loads(text)["_auth_user_id"])
    except (KeyError, TypeError, ValueError, zlib.error):  # signed out, or damaged
        return None


def note_owners(apps: Any, schema_editor: Any) -> None:
    sign_in = apps.get_model("accounts", "SignIn")
    sessions = apps.get_model("sessions", "Session").objects.values_list("pk", "session_data")
    rows = (
        sign_in(session_id=key, user_id=user_id)
        for key, data in sessions.iterator()
        if (user_id := owner(data))
    )
    while some := list(islice(rows, 2000)):
        sign_in.objects.bulk_create(some)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_suspension"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="kept_session_hash",
            field=models.CharField(db_default="", default="", editable=False, max_length=129),
        ),
        migrations.CreateModel(
            name="SignIn",
            fields=[
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="sessions.session",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.RunPython(note_owners, migrations.RunPython.noop),
    ]
