"""Who is on the staff, and how they join and leave it."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import DEFAULT_DB_ALIAS, transaction
from django.utils.translation import gettext

from accounts.models import User
from games import clock
from games.models import Action, Notice

from . import audit, notices

GROUP = "Moderators"
RIGHTS = (
    "moderate",
    "view_auditentry",
    "view_chatmessage",
    "view_match",
    "view_matchevent",
    "view_player",
    "view_report",
    "view_tournament",
    "view_entry",
    "view_correction",
    "view_club",
    "view_member",
    "view_season",
    "view_realtable",
)


def make_group(
    app_config: AppConfig, using: str, apps: Apps = installed_apps, **kwargs: Any
) -> None:
    """Run after every migration, so that the group has this release's rights and no others."""
    try:
        groups, permissions = apps.get_model("auth.Group"), apps.get_model("auth.Permission")
    except LookupError:
        return  # The database has been migrated only part of the way.
    # Django's own receiver runs after this one.
    create_permissions(app_config, verbosity=0, using=using, apps=apps)
    rights = permissions.objects.using(using).filter(
        content_type__app_label=app_config.label, codename__in=RIGHTS
    )
    groups.objects.using(using).get_or_create(name=GROUP)[0].permissions.set(rights)


def moderates(user: User) -> bool:
    return user.is_staff and user.has_perm("games.moderate")


def require_eligible(user: User) -> None:
    """Raise `ValidationError` unless they may be made staff, or a superuser."""
    barred = user.sanctions.barring(clock.now()).exists()
    if barred or user.is_guest or user.is_program or not user.is_active:
        message = gettext(
            "A guest, a bot account, or a closed, suspended or banned one cannot be staff."
        )
        raise ValidationError(message, code="ineligible")


@transaction.atomic
def appoint(superuser: User, player: User) -> bool:
    """Make them a moderator. Return False if there was nothing to do."""
    locked = _locked(superuser, player)
    if locked is None:
        return False
    if not Group.objects.filter(name=GROUP).exists():  # a superuser can delete or rename it
        make_group(installed_apps.get_app_config("games"), DEFAULT_DB_ALIAS)
    group = Group.objects.get(name=GROUP)
    if locked.is_staff and locked.groups.contains(group):
        return False
    require_eligible(locked)
    locked.groups.add(group)
    _set_office(superuser, locked, Action.APPOINT)
    return True


@transaction.atomic
def stand_down(superuser: User, player: User) -> bool:
    """Take away every right, however it was given. Return False if they had none."""
    locked = _locked(superuser, player)
    if locked is None:
        return False
    if not (locked.is_staff or locked.groups.exists() or locked.user_permissions.exists()):
        return False
    locked.groups.clear()
    locked.user_permissions.clear()
    _set_office(superuser, locked, Action.STAND_DOWN)
    return True


def _locked(superuser: User, player: User) -> User | None:
    """None for a deleted account, and for a superuser, whose rights are set on their own page."""
    if not superuser.is_superuser:
        raise PermissionDenied
    users = User.objects.select_for_update(no_key=True)
    return users.filter(pk=player.pk, is_superuser=False).first()


def _set_office(superuser: User, player: User, action: Action) -> None:
    player.is_staff = action is Action.APPOINT
    player.save(update_fields=["is_staff"])
    audit.record(superuser, action, player)
    notices.send(player.pk, Notice.Kind(action))
