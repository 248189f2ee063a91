"""Setting up an account, from `Site.call`'s process."""

from accounts.models import User


def prefer(user_id: int, preferences: dict[str, object]) -> None:
    User.objects.filter(pk=user_id).update(**preferences)
