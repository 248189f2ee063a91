"""Signs of life, from players' sockets and from web processes."""

from django.db import models


class Presence(models.Model):
    """A socket's lease on its seat. It expires, because a server that dies says no goodbye."""

    channel = models.CharField(primary_key=True, max_length=200)
    seat = models.ForeignKey("games.Seat", models.CASCADE, related_name="presences")
    server = models.CharField(max_length=32, blank=True)  # blank once its time has been given back
    round_trip_ms = models.PositiveIntegerField(default=0)
    looking = models.BooleanField(default=False)  # not a tab left open and forgotten
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.channel


class Pulse(models.Model):
    """One row: when a web process was last known to be serving."""

    beat_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.beat_at.isoformat()


class ServerPulse(models.Model):
    """When one web process was last known to be serving."""

    server = models.CharField(primary_key=True, max_length=32)
    beat_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.server
