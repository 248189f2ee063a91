from django.conf import settings
from django.db import models
from django.db.models import Q

from .club import Member
from .match import now
from .tournament import Entry


class Takeover(models.Model):
    """A request for results that stand under another name. It lasts until it is answered.

    In a club it is for all of a member's nights. Elsewhere it is for one entry.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="takeovers")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="takeovers")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="takeovers")
    created_at = models.DateTimeField(default=now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(member=None) ^ Q(entry=None), name="takeover_of_one_thing"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} as {self.member_id or self.entry_id}"

    @property
    def wanted(self) -> Member | Entry:
        wanted = self.member or self.entry
        assert wanted
        return wanted
