"""From the picture that everyone shares to the htmx swaps that one viewer is sent."""

import time
from typing import NamedTuple

from django.conf import settings
from django.utils.html import format_html

from games.display.regions import Regions
from games.display.table import Picture


class Screen(NamedTuple):
    """All that one viewer may see."""

    revision: int
    stage: str
    regions: Regions
    log: list[str]


def screen_for(picture: Picture, user_id: int | None) -> Screen | None:
    """None for someone who may not watch."""
    private = picture["private"].get(str(user_id))
    if private is None and not picture["open"]:
        return None
    regions = picture["public"] | (private or {})
    return Screen(picture["revision"], picture["stage"], regions, picture["log"])


def frame(screen: Screen, since: Screen | None = None) -> str:
    """What has changed since the viewer's last screen; with none, the whole table."""
    # The stamp comes first: the page reads it to drop a frame that is out of date.
    swaps = [stamp(screen, since)]
    swaps += [
        f'<div id="{name}" hx-swap-oob="innerHTML">{html}</div>'
        for name, html in screen.regions.items()
        if since is None or since.regions.get(name) != html
    ]
    if screen.log:
        swaps.append(_log(screen.log, since.log if since else []))
    return "".join(swaps)


def _log(log: list[str], shown: list[str]) -> str:
    grown = bool(shown) and log[: len(shown)] == shown
    news = "".join(reversed(log[len(shown) :] if grown else log))
    swap = "afterbegin" if grown else "innerHTML"
    return news and f'<ol id="log" hx-swap-oob="{swap}">{news}</ol>'


def stamp(screen: Screen, since: Screen | None = None) -> str:
    """The server's time is there for the countdown, since a phone's own may be wrong.

    A page from another release reloads, or it would show new markup in its old styles. Pages
    from 1.0.0 do so only because the release stands where they expect the stage.
    """
    base = f' data-since="{since.revision}"' if since else ""
    return (
        f'<i id="stamp" data-revision="{screen.revision}" data-release="{settings.VERSION}"'
        f' data-stage="{screen.stage}"{base} data-now="{time.time():.2f}" hx-swap-oob="true"></i>'
    )


def notice(sentence: str) -> str:
    return format_html('<div id="notice" hx-swap-oob="innerHTML"><p>{}</p></div>', sentence)
