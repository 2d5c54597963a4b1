"""What every form shares."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from core.refusal import Refusal


class Renderer(TemplatesSetting):
    """Draws `{{ form }}` and `{{ field.as_field_group }}` with the site's components."""

    form_template_name = "core/forms/form.html"
    field_template_name = "core/forms/field.html"


class LineField(forms.CharField):
    """One line of visible text, which is safe in a subject line or a spreadsheet."""

    def to_python(self, value: Any) -> str:
        line = " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())
        # The two joiners belong in Persian names and in emoji.
        if not line.replace("\u200c", "").replace("\u200d", "").isprintable():
            raise forms.ValidationError("Use visible characters only.")
        return line


@contextmanager
def refusals_on(form: forms.Form) -> Iterator[None]:
    """Show a Refusal on the form, so that what was typed is not lost."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))
