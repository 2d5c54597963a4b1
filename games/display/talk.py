"""What has been said at a table or in its waiting room. It is for the players alone."""

from django.utils.html import format_html_join

from games.services.chat import words_of
from games.services.table import GameTable


def chat_lines(table: GameTable, reader_id: int | None) -> str:
    if not table.game.chat:
        return ""
    lines = (
        (line["number"], line["seat"], table.seats[line["seat"]].label, words_of(line))
        for line in table.game.chat
        if reader_id not in line.get("not_for", ())
    )
    line = '<p data-number="{}" data-seat="{}"><b>{}:</b> <span>{}</span></p>'
    return format_html_join("", line, lines)
