"""What a player wants sent, and what their browser says when it subscribes."""

from collections.abc import Iterator
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext_lazy as _

from accounts import mail
from games.models import Notification, NotificationPreferences
from games.models.notification_preferences import CHANNELS, SWITCHES
from games.models.push_subscription import MAX_ENDPOINT_LENGTH

from . import devices

_KINDS = {
    Notification.Kind.TURN: _("My turn"),
    Notification.Kind.DEADLINE: _("My time is running out"),
    Notification.Kind.INVITATION: _("An invitation"),
    Notification.Kind.ENDED: _("The end of a match"),
    Notification.Kind.TOURNAMENT: _("News of my clubs and tournaments"),
    Notification.Kind.REPORT: _("A new report"),
}
_BAD_KEYS = _("This browser sent keys that cannot be used.")


class PreferencesForm(forms.ModelForm[NotificationPreferences]):
    class Meta:
        model = NotificationPreferences
        fields = (*SWITCHES, "quiet", "quiet_from", "quiet_until")
        labels = {
            "quiet": _("Send nothing during these hours"),
            "quiet_from": _("From"),
            "quiet_until": _("Until"),
        }
        widgets = {
            name: forms.TimeInput({"type": "time"}, "%H:%M")
            for name in ("quiet_from", "quiet_until")
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for kind in _KINDS:
            for channel in CHANNELS:
                named_by = f"kind-{kind} channel-{channel}"
                self.fields[f"{channel}_{kind}"].widget.attrs["aria-labelledby"] = named_by
            # These switches are then not shown, so saving must not clear them.
            if not mail.is_on():
                del self.fields[f"mail_{kind}"]
        if not self.instance.user.is_staff:
            for channel in CHANNELS:
                self.fields.pop(f"{channel}_report", None)

    def rows(self) -> Iterator[tuple[str, object, list[forms.BoundField]]]:
        for kind, label in _KINDS.items():
            names = (f"{channel}_{kind}" for channel in CHANNELS)
            if switches := [self[name] for name in names if name in self.fields]:
                yield kind, label, switches

    def clean(self) -> None:
        hours = self.cleaned_data
        begin, end = hours.get("quiet_from"), hours.get("quiet_until")
        if hours.get("quiet") and begin is not None and begin == end:
            self.add_error("quiet_until", _("Choose two different times."))


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=MAX_ENDPOINT_LENGTH)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=100)

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not devices.is_known_service(endpoint):
            raise forms.ValidationError(
                _("This site does not work with this browser's push service.")
            )
        return endpoint

    def clean_p256dh(self) -> bytes:
        point = self._decoded("p256dh", 65)
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise forms.ValidationError(_BAD_KEYS) from None
        return point

    def clean_auth(self) -> bytes:
        return self._decoded("auth", 16)

    def _decoded(self, name: str, length: int) -> bytes:
        try:
            value = urlsafe_base64_decode(self.cleaned_data[name])
        except ValueError:
            value = b""
        if len(value) != length:
            raise forms.ValidationError(_BAD_KEYS)
        return value
