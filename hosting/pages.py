"""About, privacy and terms: the host's own text, or the one that the site comes with."""

from itertools import groupby
from typing import NamedTuple

from django.template.loader import render_to_string

from core.models import Site

TITLES = {"about": "About", "privacy": "Privacy", "terms": "Terms"}
MAX_LENGTH = 20_000


class Part(NamedTuple):
    kind: str  # "heading", "list" or "paragraph"
    lines: list[str]


def text_of(page: str, site: Site) -> str:
    return str(getattr(site, page)) or default_text(page, site)


def default_text(page: str, site: Site) -> str:
    return tidy(render_to_string(f"hosting/pages/{page}.txt", {"this_site": site}))


def tidy(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def parts(text: str) -> list[Part]:
    """A line that starts "# " is a heading, and one that starts "- " is in a list."""

    def kind(line: str) -> str:
        return {"# ": "heading", "- ": "list", "": ""}.get(line[:2], "paragraph")

    return [
        Part(name, [line if name == "paragraph" else line[2:] for line in lines])
        for name, lines in groupby(text.splitlines(), kind)
        if name
    ]
