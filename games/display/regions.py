"""A region is the HTML inside one element of the page, named by that element's id."""

import re
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

Regions = dict[str, str]

_INDENT = re.compile(r"\s*\n\s*")


def render(template: str, **context: Any) -> str:
    """With no request: one render serves every viewer who may see it."""
    return mark_safe(_INDENT.sub(" ", render_to_string(f"games/{template}.html", context)).strip())


# Most regions do not change with a move, so most renders are repeats.
render_cached = lru_cache(maxsize=2048)(render)
