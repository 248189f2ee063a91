from django.utils.translation import gettext_lazy as _

from accounts.models import User


class Player(User):
    """An account as the admin shows it to moderators, who have no rights over `User` itself."""

    class Meta:
        proxy = True
        verbose_name = _("player")
        verbose_name_plural = _("players")
        default_permissions = ["view"]
