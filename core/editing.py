"""Forms that edit what someone else may be editing too."""

import json
from typing import Any

from django import forms
from django.http import QueryDict

Shown = dict[str, list[str]]


class EditForm(forms.Form):
    """Give it `initial` as things stand now, and put `{{ form.shown }}` in the page.

    It remembers what the page showed. A field that the sender left alone takes its present value,
    so two people's changes are both kept. One that both changed is an error that quotes the other's
    value; the typing is kept, and sending it again saves it.
    """

    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Called when drawn, by when a subclass has added its fields.
        self.fields["shown"].initial = lambda: json.dumps(self._now())
        self.merges = self.is_bound and "shown" in self.data

    def changes(self) -> dict[str, Any]:
        """Only these need writing, which leaves the rest to whoever saves at the same moment."""
        return {
            name: self.cleaned_data[name] for name in self._edited() if name in self.changed_data
        }

    def counter(self, name: str, now: int) -> int:
        """The counter to quote to a service. A program that sends no `shown` quotes its own."""
        quoted = None if self.merges else self.cleaned_data.get(name)
        return now if quoted is None else int(quoted)

    def full_clean(self) -> None:
        if not self.is_bound:
            return super().full_clean()
        now, was = self._now(), self._was()
        sent = {name: self._sent(name) for name in now}
        self.data = data = (
            self.data.copy() if isinstance(self.data, QueryDict) else _query(self.data)
        )
        data["shown"] = json.dumps(now)
        clashes = []
        if was is not None:
            # Sent unchanged, it may be a page from the Back button, changed back by hand.
            touched = {name for name in now if name in was and sent[name] != was[name]}
            for name in now:
                if name in (touched or was):
                    clashes += [name] if was[name] != now[name] != sent[name] else []
                else:
                    data.setlist(name, now[name])
        super().full_clean()
        self.cleaned_data.pop("shown", None)
        for name in clashes:
            self.add_error(name, self._clash(name, now[name]))
        if self.merges and was is None:
            self.add_error(None, "That page was incomplete. Check this one, and save again.")
        return None

    def _edited(self) -> list[str]:
        return [name for name, field in self.fields.items() if not field.widget.is_hidden]

    def _now(self) -> Shown:
        return {
            name: _as_text(self.fields[name], self.get_initial_for_field(self.fields[name], name))
            for name in self._edited()
        }

    def _was(self) -> Shown | None:
        try:
            was = json.loads(self.data.get("shown", ""))
        except (ValueError, RecursionError):
            return None
        return was if isinstance(was, dict) else None

    def _sent(self, name: str) -> list[str]:
        field = self.fields[name]
        return _as_text(field, field.widget.value_from_datadict(self.data, self.files, name))

    def _clash(self, name: str, values: list[str]) -> forms.ValidationError:
        field = self.fields[name]
        if isinstance(field, forms.BooleanField):
            theirs = "This was ticked" if values else "This was unticked"
            return forms.ValidationError(
                f"{theirs} after you opened the page. Save again to keep yours.", "clash"
            )
        if not values:
            return forms.ValidationError(
                "This was cleared after you opened the page. Save again to keep yours.", "clash"
            )
        labels = _labels(field)
        return forms.ValidationError(
            "This was changed to “%(theirs)s” after you opened the page. Save again to keep yours.",
            "clash",
            {"theirs": ", ".join(labels.get(value, value) for value in values)},
        )


def _as_text(field: forms.Field, value: Any) -> list[str]:
    """As a browser would send it."""
    if isinstance(field.widget, forms.CheckboxInput):
        return ["on"] if value else []
    drawn = field.widget.format_value(field.prepare_value(value))
    values = drawn if isinstance(drawn, list) else [drawn or ""]
    return sorted(filter(None, ("\r\n".join(each.strip().splitlines()) for each in values)))


def _labels(field: forms.Field) -> dict[str, str]:
    return {
        str(value): str(label)
        for key, group in getattr(field.widget, "choices", ())
        for value, label in (group if isinstance(group, list | tuple) else [(key, group)])
    }


def _query(data: Any) -> QueryDict:
    query = QueryDict(mutable=True)
    for name, value in data.items():
        query.setlist(name, value if isinstance(value, list) else [value])
    return query
