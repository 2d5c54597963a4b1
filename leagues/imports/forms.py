"""Handing over a sheet, and answering what it leaves open."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.html import format_html

from core.alphabet import alphabetical
from leagues.imports.services.names import NEW, UnsureName
from leagues.imports.services.plan import Plan
from leagues.models import Club
from leagues.sheets.sheet import MAX_BYTES, Person, quoted

MAX_ASKED = 100  # at a time, to keep the page short
BOTH = "If the sheet has more than one of them, write each as this site does, such as “{}”."


class SheetForm(forms.Form):
    file = forms.FileField(
        label="Choose a file",
        required=False,
        help_text="An .xlsx, .xls, .ods, .csv or .tsv file of up to 5 MB.",
        error_messages={"empty": "There is nothing in that file."},
        widget=forms.FileInput({"accept": ".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt"}),
    )
    text = forms.CharField(
        label="Or paste the cells",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false", "wrap": "off"}),
    )

    def clean(self) -> dict[str, Any]:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if not self.errors and bool(file) == bool(text.strip()):
            raise forms.ValidationError("Choose a file or paste some cells: one or the other.")
        return {"data": file.read(MAX_BYTES + 1) if file else text.encode()}


class QuestionsForm(forms.Form):
    def __init__(
        self,
        data: Any,
        unclear_date: str,
        doubts: list[UnsureName],
        marked: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(data)
        if unclear_date:
            self.fields["order"] = forms.ChoiceField(
                label=f"In dates such as {quoted(unclear_date)}, which comes first?",
                choices=[("day", "The day"), ("month", "The month")],
                widget=forms.RadioSelect,
            )
        self.keys = {}
        for key, person, choices, likely in doubts[:MAX_ASKED]:
            name = f"who-{sha256(key.encode()).hexdigest()[:12]}"
            mark = person.email or person.member_id
            self.keys[name] = key
            self.fields[name] = forms.ChoiceField(
                label=f"The sheet says “{person.name}”{f' ({mark})' if mark else ''}. Who is that?",
                choices=[
                    *((answer, f"The same person as {label}") for answer, label in choices.items()),
                    (NEW, f"Someone else: add {person.name} as a new member"),
                ],
                initial=likely,
                help_text=format_html(BOTH, marked[key]) if marked and key in marked else "",
                widget=forms.RadioSelect,
            )

    def answers(self) -> dict[str, str]:
        return {key: self.cleaned_data[name] for name, key in self.keys.items()}


class MatchForm(forms.Form):
    """Any name to any member. One pair of lists, since a list for each name would be huge."""

    name = forms.ChoiceField(label="The name in the sheet")
    who = forms.ChoiceField(label="Who that is")

    def __init__(self, data: Any, club: Club, plan: Plan) -> None:
        super().__init__(data)
        people = sorted(plan.sheet.people.items(), key=lambda each: alphabetical(each[1].name))
        new = set(plan.names.new)
        newcomers = [(key, named(person)) for key, person in people if key in new]
        known = [(key, named(person)) for key, person in people if key not in new]
        members = [
            (member.active, f"member {member.pk}", name) for member, name in club.labels.items()
        ]
        self._offer("name", {"New to the club": newcomers, "Already matched": known})
        self._offer(
            "who",
            {
                "Members": [(key, name) for active, key, name in members if active],
                "Former members": [(key, name) for active, key, name in members if not active],
                "The same person as another new name": newcomers,
                "Nobody in the club": [(NEW, "Someone new")],
            },
        )

    def _offer(self, name: str, groups: dict[str, list[tuple[str, str]]]) -> None:
        self.fields[name] = forms.ChoiceField(
            label=self.fields[name].label,
            choices=[("", "Choose…"), *((title, each) for title, each in groups.items() if each)],
        )

    def answers(self) -> dict[str, str]:
        key, who = self.cleaned_data["name"], self.cleaned_data["who"]
        return {key: NEW if who == key else who}


def named(person: Person) -> str:
    mark = person.email or person.member_id
    return f"{person.name} ({mark})" if mark else person.name
