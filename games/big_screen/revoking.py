"""A link ends when its row goes: it is revoked, or goes with what it shows or its maker."""

from functools import partial

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from games import background
from games.models import BigScreen


def link_group(link: BigScreen) -> str:
    """It is not named by the key, which is a secret."""
    return f"big_screen.{link.pk}"


@receiver(post_delete, sender=BigScreen)
def _tell_its_screens(instance: BigScreen, **_: object) -> None:
    transaction.on_commit(partial(background.publish, link_group(instance), {"type": "link.ended"}))
