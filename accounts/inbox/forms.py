from base64 import urlsafe_b64decode
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms

from accounts.inbox import choices, push
from accounts.inbox.choices import Way
from accounts.inbox.kinds import KINDS
from accounts.models import InboxChoices
from core.editing import EditForm

UNKNOWN_SERVICE = (
    "This browser uses a push service that the site does not send to. "
    "Try Chrome, Edge, Firefox or Safari."
)
BAD_SUBSCRIPTION = "This browser’s subscription could not be read. Try again."
WAYS = {Way.MAIL: "By e-mail", Way.PUSH: "By push"}


class ChoicesForm(EditForm):
    def __init__(self, data: Any, chosen: InboxChoices, *, staff: bool = False) -> None:
        super().__init__(data)
        self.kinds = [kind for kind in KINDS.values() if staff or not kind.for_staff]
        for kind in self.kinds:
            for way, words in WAYS.items():
                self.fields[way.of(kind)] = forms.BooleanField(
                    required=False,
                    initial=choices.wants(chosen, way, kind),
                    widget=forms.CheckboxInput({"aria-label": f"{kind.label}: {words}"}),
                )

    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(kind.label, [self[way.of(kind)] for way in WAYS]) for kind in self.kinds]


class DeviceForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.RegexField(r"^[A-Za-z0-9_-]{87}=?\Z")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?\Z")

    def clean_endpoint(self) -> str:
        if not push.known(endpoint := self.cleaned_data["endpoint"]):
            raise forms.ValidationError(UNKNOWN_SERVICE, "unknown_service")
        return str(endpoint)

    def clean_p256dh(self) -> str:
        key = str(self.cleaned_data["p256dh"])
        try:
            point = urlsafe_b64decode(key.rstrip("=") + "=")
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise forms.ValidationError(BAD_SUBSCRIPTION, "bad_key") from None
        return key

    @property
    def fault(self) -> str:
        return (
            UNKNOWN_SERVICE if self.has_error("endpoint", "unknown_service") else BAD_SUBSCRIPTION
        )
