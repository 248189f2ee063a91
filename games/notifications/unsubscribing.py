"""The link in each mail, which stops them all with no login. It can do nothing else."""

from django.core import signing
from django.urls import reverse

from accounts import links
from accounts.models import User
from games.models import Notification, NotificationPreferences

_SALT = "games.notifications.unsubscribe"


def link(user: User) -> str:
    token = signing.Signer(salt=_SALT, sep=".").sign(str(user.pk))
    return links.absolute(reverse("unsubscribe", args=[token]))


def owner(token: str) -> User | None:
    try:
        key = signing.Signer(salt=_SALT, sep=".").unsign(token)
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=key).first()


def stop_mail(user: User) -> None:
    off = {f"mail_{kind}": False for kind in Notification.Kind.values}
    NotificationPreferences.objects.update_or_create(off, user=user)
