from typing import Any

from django.db import migrations


def lower_addresses(apps: Any, schema_editor: Any) -> None:
    """In Python, since SQLite lowers only A to Z."""
    users = apps.get_model("accounts", "User").objects
    rows = apps.get_model("account", "EmailAddress").objects
    for pk, email in list(users.values_list("pk", "email")):
        if email != email.lower():
            users.filter(pk=pk).update(email=email.lower())
    for pk, email in list(rows.values_list("pk", "email")):
        if email != email.lower():
            _lower(rows, rows.get(pk=pk))


def _lower(rows: Any, row: Any) -> None:
    row.email = row.email.lower()
    if twin := rows.filter(user=row.user_id, email=row.email).first():
        row.verified, row.primary = row.verified or twin.verified, row.primary or twin.primary
        twin.delete()
    # Only one account can have confirmed an address.
    if rows.filter(email=row.email, verified=True).exists():
        row.verified = False
    row.save()


def fill_corrected_addresses(apps: Any, schema_editor: Any) -> None:
    """An address given after signing up was not used for reminders until it was confirmed."""
    users = apps.get_model("accounts", "User").objects
    rows = apps.get_model("account", "EmailAddress").objects
    confirmed = rows.filter(verified=True).values("email")
    for row in list(rows.filter(user__email="").exclude(email__in=confirmed).order_by("pk")):
        users.filter(pk=row.user_id).update(email=row.email)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_sign_ins"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [
        migrations.RunPython(lower_addresses, migrations.RunPython.noop),
        migrations.RunPython(fill_corrected_addresses, migrations.RunPython.noop),
    ]
