from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import pgettext_lazy


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = pgettext_lazy("a section of the admin", "Games")

    def ready(self) -> None:
        from . import after_settlement  # noqa: F401
        from .big_screen import revoking  # noqa: F401
        from .clubs import succession  # noqa: F401
        from .guests import endings  # noqa: F401
        from .moderation import former_names, staff  # noqa: F401
        from .notifications import receivers as notification_receivers  # noqa: F401
        from .people import receivers as people_receivers  # noqa: F401
        from .solo import daily  # noqa: F401
        from .webhooks import bulletins  # noqa: F401

        post_migrate.connect(staff.make_group, sender=self)
