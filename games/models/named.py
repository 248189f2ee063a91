"""How a club's member and a tournament's entry are both shown."""

from typing import Any

from django.db import models
from django.utils.translation import gettext

from accounts import avatars

BY_NAME_MARK = "✎"


class Named(models.Model):
    """It has an account or a typed name. With neither, it is a former player's."""

    user: Any
    user_id: int | None
    typed_name: Any

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return str(self.user.username if self.user else self.typed_name or gettext("Former player"))

    @property
    def is_by_name(self) -> bool:
        return self.user_id is None and bool(self.typed_name)

    @property
    def label(self) -> str:
        """The name to show. A typed one is marked, so that it cannot pass for an account's."""
        return f"{self.name}\u00a0{BY_NAME_MARK}" if self.is_by_name else self.name

    @property
    def portrait(self) -> str:
        return str(self.user.portrait if self.user else avatars.for_name(self.typed_name))
