from django.db import models

from .notification import Notification
from .push_subscription import PushSubscription


class Errand(models.Model):
    """Sending that one worker takes on at a time. `games.notifications.queue` writes these."""

    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(db_index=True)
    taken_at = models.DateTimeField(null=True, db_index=True)  # while a worker has it

    class Meta:
        abstract = True


class Delivery(Errand):
    """A notification on its way by mail, or to one device. It is deleted when it is done with.

    Its keys have no constraints, so that a move or a logout never waits for a worker, or fails
    because of one. A delivery that has lost its notification or device is dropped when it is due.
    """

    notification = models.ForeignKey(
        Notification, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    subscription = models.ForeignKey(  # none for mail
        PushSubscription,
        models.DO_NOTHING,
        null=True,
        db_constraint=False,
        db_index=False,
        related_name="+",
    )

    def __str__(self) -> str:
        return f"{self.channel} of notification {self.notification_id}"

    @property
    def channel(self) -> str:
        return "push" if self.subscription_id else "mail"
