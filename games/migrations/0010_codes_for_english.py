from typing import Any

from django.db import migrations
from django.db.models.functions import Left, Length

BOT = " (bot)"
PHRASES = {
    "Hello!": "hello",
    "Good luck": "good_luck",
    "Well played": "well_played",
    "Oops": "oops",
    "Thanks": "thanks",
    "Back in a minute": "back_soon",
    "Good game": "good_game",
}


def bare_names(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects
    bots = seats.exclude(bot="").filter(name__endswith=BOT)
    bots.update(name=Left("name", Length("name") - len(BOT)))
    seats.filter(user__username__startswith="_").update(name="")  # deleted accounts


def phrase_codes(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects
    for pk, chat in list(games.exclude(chat=[]).values_list("pk", "chat")):
        if phrases := [line for line in chat if line["text"] in PHRASES]:
            for line in phrases:
                line["phrase"] = PHRASES[line.pop("text")]
            games.filter(pk=pk).update(chat=chat)


def events(apps: Any, schema_editor: Any) -> None:
    games, event = apps.get_model("games", "Game").objects, apps.get_model("games", "Event")
    for pk, created_at in list(games.exclude(event_label="").values_list("pk", "created_at")):
        games.filter(pk=pk).update(event=event.objects.create(created_at=created_at))


class Migration(migrations.Migration):
    dependencies = [("games", "0009_event_reference")]

    operations = [
        migrations.RunPython(bare_names),
        migrations.RunPython(phrase_codes),
        migrations.RunPython(events),
    ]
