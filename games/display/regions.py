"""A region is the HTML inside one element of the page, named by that element's id."""

import re
from functools import lru_cache
from html import escape
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

Regions = dict[str, str]

_INDENT = re.compile(r"\s*\n\s*")


def render(template: str, **context: Any) -> str:
    """With no request: one render serves every viewer who may see it."""
    return mark_safe(_INDENT.sub(" ", render_to_string(f"games/{template}.html", context)).strip())


# Most regions do not change with a move, so most renders are repeats.
render_cached = lru_cache(maxsize=2048)(render)


def fill_in(template: str, blanks: dict[str, Any], **context: Any) -> str:
    """Like `render_cached`, for a region with values that seldom repeat, such as the version.

    The template may print these `blanks`, or ask whether they are empty, and nothing else.
    """
    parts = list(_around(template, tuple(name for name in blanks if blanks[name]), **context))
    parts[1::2] = [_escaped(blanks[name]) for name in parts[1::2]]
    return mark_safe("".join(parts))


@lru_cache(maxsize=4096)
def _around(template: str, blanks: tuple[str, ...], **context: Any) -> list[str]:
    """The template's text, with the name of a blank between each two pieces."""
    return render(template, **{name: f"\0{name}\0" for name in blanks}, **context).split("\0")


def _escaped(value: Any) -> str:
    return value if isinstance(value, SafeString) else escape(str(value))
