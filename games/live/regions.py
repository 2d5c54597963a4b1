"""A region is the HTML inside one element of the page, named by that element's id."""

import re
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import conditional_escape
from django.utils.safestring import mark_safe

Regions = dict[str, str]

_INDENT = re.compile(r"\s*\n\s*")


def render(template: str, **context: Any) -> str:
    """With no request: one render serves every viewer who may see it."""
    return mark_safe(_INDENT.sub(" ", render_to_string(f"games/{template}.html", context)).strip())


# Most regions do not change with a move, so most renders are repeats.
render_cached = lru_cache(maxsize=8192)(render)


def fill_in(template: str, blanks: dict[str, Any], **context: Any) -> str:
    """Like `render_cached`, for a region with values that seldom repeat, such as the version.

    The template may print these `blanks`, or ask whether they are empty, and nothing else.
    """
    marks = {name: f"\0{name}\0" if value else "" for name, value in blanks.items()}
    parts = render_cached(template, **marks, **context).split("\0")
    parts[1::2] = [conditional_escape(blanks[name]) for name in parts[1::2]]
    return mark_safe("".join(parts))
