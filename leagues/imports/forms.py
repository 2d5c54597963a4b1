"""Handing over a sheet, and answering what it leaves open."""

from hashlib import sha256
from typing import Any

from django import forms

from leagues.imports.services.names import NEW, Doubt
from leagues.sheets.sheet import MAX_BYTES, quoted

MAX_ASKED = 100  # at a time, to keep the page short


class SheetForm(forms.Form):
    file = forms.FileField(
        label="Choose a file",
        required=False,
        help_text="An .xlsx, .csv or .tsv file of up to 5 MB.",
        widget=forms.FileInput({"accept": ".xlsx,.csv,.tsv,.txt"}),
    )
    text = forms.CharField(
        label="Or paste the cells",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "wrap": "off"}),
    )

    def clean(self) -> dict[str, Any]:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if not self.errors and bool(file) == bool(text.strip()):
            raise forms.ValidationError("Choose a file or paste some cells: one or the other.")
        return {"data": file.read(MAX_BYTES + 1) if file else text.encode()}


class QuestionsForm(forms.Form):
    def __init__(self, data: Any, unclear_date: str, doubts: list[Doubt]) -> None:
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
                widget=forms.RadioSelect,
            )

    def answers(self) -> dict[str, str]:
        return {key: self.cleaned_data[name] for name, key in self.keys.items()}
