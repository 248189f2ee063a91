"""The link in each mail, which stops them all with no login. It can do nothing else.

A link works only while the player has the address that it was sent to, since a mailbox that they
have left may pass to someone else.
"""

import re
from zlib import crc32

from django.core import signing
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts import emails, links
from accounts.models import User
from games.models import Notification, NotificationPreferences

_SALT = "games.notifications.unsubscribe"


def link(user: User) -> str:
    token = _token(user, f"{_SALT}:{emails.confirmed(user)}")
    return links.absolute(reverse("unsubscribe", args=[token]))


def owner(token: str) -> User | None:
    key = re.match(r"[0-9]{1,18}(?=\.)", token)
    user = User.objects.filter(pk=key[0]).first() if key else None
    if user is None:
        return None
    address = emails.confirmed(user)
    salts = [f"{_SALT}:{address}"]
    if NotificationPreferences.of(user).old_links_checksum == f"{crc32(address.encode()):08x}":
        salts.append(_SALT)
    return user if any(constant_time_compare(token, _token(user, salt)) for salt in salts) else None


def _token(user: User, salt: str) -> str:
    return signing.Signer(salt=salt, sep=".").sign(str(user.pk))


def stop_mail(user: User) -> None:
    off = {f"mail_{kind}": False for kind in Notification.Kind.values}
    NotificationPreferences.objects.update_or_create(off, user=user)
