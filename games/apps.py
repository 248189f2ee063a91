from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from . import receivers  # noqa: F401
        from .moderation import staff
        from .notifications import receivers as notification_receivers  # noqa: F401

        post_migrate.connect(staff.make_group, sender=self)
