"""What a page offers: its links, and its enabled buttons with what each would send."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import count
from urllib.parse import urldefrag, urljoin, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import PASSWORD

SHEET = b"Date,Table,Player,Place\n2025-03-25,1,Ivy Quill,1\n2025-03-25,1,Ugo Zampa,2\n"
ROSTER = b"Name\nIvy Quill\n"
TYPED = {
    "day": "2040-03-26",
    "time": "19:30",
    "points": "2",
    "amount": "2",
    "login": "owner",
    "password1": "a brand new phrase",
    "password2": "a brand new phrase",
    "names": "Ivy\nUgo",
    "year": "1987",
}
TYPED_BY_KIND = {"password": PASSWORD, "number": "2"}
addresses = (f"new{number}@example.org" for number in count())


@dataclass
class Element:
    tag: str
    attributes: dict
    form: "Element | None" = None
    text: str = ""
    options: list = field(default_factory=list)

    def get(self, name, otherwise=None):
        return self.attributes.get(name, otherwise)

    def has(self, name):
        return name in self.attributes


@dataclass
class Button:
    label: str
    method: str
    address: str
    data: dict
    form: Element | None = field(default=None, compare=False, repr=False)


class Page(HTMLParser):
    def __init__(self, address, html, *, links_only=False):
        super().__init__()
        self.address, self.links, self.forms, self.controls = address, [], {}, []
        self._form = self._open = None
        self._hidden_sections = 0
        self.feed(html)
        if links_only:
            self.controls = []
        for control in self.controls:
            if control.has("form"):
                control.form = self.forms[control.get("form")]

    def handle_starttag(self, tag, pairs):
        element = Element(tag, {name: value or "" for name, value in pairs}, self._form)
        if tag == "section" and (self._hidden_sections or element.has("hidden")):
            self._hidden_sections += 1
        if self._hidden_sections:
            return
        for name in ("href" if tag == "a" else None, "hx-get", "data-url"):
            link = element.get(name, "#")
            if not link.startswith("#") and (address := self._own(link)):
                self.links.append(address)
        if tag == "form":
            self._form = self.forms[element.get("id")] = element
        elif tag == "option":
            self.controls[-1].options.append(element)
            self._open = element
        elif tag in ("input", "select", "textarea", "button"):
            self.controls.append(element)
            self._open = None if tag == "input" else element

    def handle_endtag(self, tag):
        if tag == "section" and self._hidden_sections:
            self._hidden_sections -= 1
        elif tag == "form":
            self._form = None
        elif self._open and tag == self._open.tag:
            self._open = None

    def handle_data(self, data):
        if self._open:
            self._open.text += data

    def _own(self, link):
        """The path and query, if it leads to a page of this site."""
        parts = urlsplit(urldefrag(urljoin(self.address, link)).url)
        if parts.netloc in ("", "testserver") and parts.scheme != "mailto":
            return parts._replace(scheme="", netloc="").geturl()
        return None

    def buttons(self):
        return filter(None, map(self.button, self.controls))

    def button(self, control):
        kind = control.get("type", "submit" if control.tag == "button" else "")
        if kind != "submit" or not control.form or control.has("disabled"):
            return None
        return Button(
            label=" ".join((control.text or control.get("value", "")).split()),
            method=control.form.get("method", "get").lower(),
            address=self._own(control.get("formaction") or control.form.get("action", "")),
            data=self._filled_in(control),
            form=control.form,
        )

    def _filled_in(self, button):
        fields = [
            each
            for each in self.controls
            if each.form is button.form and each.get("name") and not each.has("disabled")
        ]
        data = {}
        for each in fields:
            if (value := _value(each, button, self.address)) is not None:
                data.setdefault(each.get("name"), []).append(value)
        for each in fields:
            if each.get("type") == "radio" and each.has("required"):
                data.setdefault(each.get("name"), [each.get("value")])
        return data | _one_of_several(fields) | _choices(button, fields)


def _value(field, button, address):
    name, kind = field.get("name"), field.get("type", "text")
    if field.tag == "button" or kind == "submit":
        return field.get("value", "") if field is button else None
    if kind in ("checkbox", "radio"):
        wanted = field.has("checked") or (kind == "checkbox" and field.has("required"))
        return field.get("value", "on") if wanted else None
    if kind == "file":
        return SimpleUploadedFile("sheet.csv", SHEET if "/seasons/" in address else ROSTER)
    if field.tag == "select":
        values = [each.get("value", each.text) for each in field.options]
        chosen = [at for at, each in enumerate(field.options) if each.has("selected")]
        if field.has("multiple") and not chosen:
            return None
        value = values[chosen[0] if chosen else 0]
        return value or (next(filter(None, values)) if field.has("required") else "")
    value = field.get("value", field.text.strip())
    if value or not (field.has("required") or kind == "password"):
        return value
    if name == "lines":
        return "1987 Ivy Quill" if "/honours/" in address else "Kings:"
    if kind == "email":
        return next(addresses)
    return TYPED.get(name) or TYPED_BY_KIND.get(kind, "Something")


def _one_of_several(fields):
    """For forms in which no field is required, but something is."""
    names = [each.get("name") for each in fields]
    if "players" in names:
        return {"players": [each.get("value") for each in fields if each.get("name") == "players"]}
    if "year" in names and not fields[names.index("name")].get("value"):
        return {"name": "Ivy Quill"}
    return {"amount": "2"} if "sort" in names and "note" in names else {}


def _choices(button, fields):
    """What a person would tick or pick before pressing this button."""

    def values(name):
        return [each.get("value") for each in fields if each.get("name") == name]

    match button.get("name"), button.get("value"):
        case "do", "round":
            return {"lowest": values("lowest")[:1]}
        case "do", "order":
            places = [each.get("name") for each in fields if each.get("name").startswith("place-")]
            return {name: place for place, name in enumerate(places, 1)}
        case "do", "swap":
            return {"chairs": values("chairs")[:1] + values("chairs")[-1:]}
        case "do", "substitute":
            [free] = [each.options for each in fields if each.get("name") == "stand_in"]
            return {"chairs": values("chairs")[:1], "stand_in": free[1].get("value")}
        case ("do", "leave" | "take_out") | ("move_to", _):
            return {"chairs": values("chairs")[:1]}
    places = [each for each in fields if each.get("name").startswith("value_")]
    if places and places[0].get("type") != "hidden":  # a correction, which must change something
        return {each.get("name"): place for place, each in enumerate(reversed(places), 1)}
    return {}
