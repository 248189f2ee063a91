from urllib.parse import urlsplit

from django.conf import settings
from django.db import models

MAX_ENDPOINT_LENGTH = 2000


class PushSubscription(models.Model):
    """A browser that takes pushes for as long as one login lasts."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="push_subscriptions"
    )
    session_digest = models.CharField(max_length=40, unique=True)
    endpoint = models.CharField(max_length=MAX_ENDPOINT_LENGTH, unique=True)
    p256dh = models.BinaryField()  # the browser's public key
    auth = models.BinaryField()  # and its secret
    retired = models.BooleanField(default=False, db_default=False)  # until a visit renews it
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user_id} at {self.service}"

    @property
    def service(self) -> str:
        """The rest of the endpoint is a secret."""
        parts = urlsplit(self.endpoint)
        return f"{parts.scheme}://{parts.netloc}"
