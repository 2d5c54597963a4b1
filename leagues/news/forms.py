"""Writing a post."""

from typing import Any

from django import forms

from core.editing import EditForm
from core.forms import LineField
from leagues.limits import MAX_NAME
from leagues.models import Club, Post
from leagues.models.post import MAX_POST


class TextField(forms.CharField):
    """A new line counts as one character, as it does in the box."""

    def to_python(self, value: Any) -> str:
        return "\n".join((super().to_python(value) or "").splitlines())


class PostForm(forms.Form):
    title = LineField(label="Headline", max_length=MAX_NAME)
    body = TextField(
        label="More to say (optional)",
        max_length=MAX_POST,
        required=False,
        widget=forms.Textarea({"rows": 7}),
    )
    public = forms.BooleanField(
        label="Let visitors read it too",
        required=False,
        help_text="Otherwise only members can, although the club is public.",
    )

    def __init__(self, data: Any, club: Club, post: Post | None = None) -> None:
        initial = {name: getattr(post, name) for name in PostForm.base_fields} if post else {}
        super().__init__(data, initial=initial)
        if not club.public:
            del self.fields["public"]


class EditPostForm(PostForm, EditForm):
    pass
