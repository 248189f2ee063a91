"""A webhook's address, which is all that anyone needs to post in the channel, and so is secret."""

import re
from collections.abc import Iterable

from cryptography.fernet import InvalidToken, MultiFernet
from django.conf import settings

from accounts import ciphers
from games.models import Webhook
from games.notifications import posting

LONGEST = 500

_PARTS = re.compile(r"(?i:(https?://)?([a-z0-9.:-]+))(/[\w/.~-]+)(\?[\w=&-]*)?", re.ASCII)
_DISCORDS_HOSTS = re.compile(r"((ptb|canary|www)\.)?discord(app)?\.com")
_DISCORDS_PATH = re.compile(r"/api(?:/v\d+)?/webhooks/(\d+/[\w-]+)(?:/slack|/github)?/?")
_SLACKS_PATH = re.compile(r"/services/\w+/\w+/\w+/?")


def tidy(pasted: str, origins: Iterable[str]) -> str | None:
    """The address to post to, or None if it is not a webhook's at one of those origins."""
    bare = re.sub(r"[\s\u200b-\u200f\ufeff]", "", pasted).strip("<>\"'`")
    if len(bare) > LONGEST or not (parts := _PARTS.fullmatch(bare)):
        return None
    scheme, host, path, query = parts.groups("")
    host = "discord.com" if _DISCORDS_HOSTS.fullmatch(host.lower()) else host.lower()
    if discords := _DISCORDS_PATH.fullmatch(path):
        # Without `wait`, Discord reports no error for a message that it fails to save.
        thread = re.search(r"[?&](thread_id=\d+)(&|$)", query)
        path = f"/api/v10/webhooks/{discords[1]}?wait=true{f'&{thread[1]}' if thread else ''}"
    elif host == "discord.com":
        return None
    if host == "hooks.slack.com" and not _SLACKS_PATH.fullmatch(path):
        return None
    address = f"{scheme.lower() or 'https://'}{host}{path.removesuffix('/')}"
    return address if posting.is_among(origins, address) else None


def is_discords(address: str) -> bool:
    """Any other is sent Slack's format."""
    return "/api/v10/webhooks/" in address


def sealed(address: str, club_id: str) -> str:
    return _cipher(club_id).encrypt(address.encode()).decode()


def of(webhook: Webhook) -> str | None:
    """None if it is gone or orphaned, the site has lost its key, or its host is now refused."""
    if webhook.is_orphaned:
        return None
    try:
        address = _cipher(webhook.club_id).decrypt(webhook.sealed).decode()
    except InvalidToken:
        return None
    return address if posting.is_among(settings.WEBHOOK_SERVICES, address) else None


def _cipher(club_id: str) -> MultiFernet:
    return ciphers.kept_from_backups(f"webhook {club_id}")
