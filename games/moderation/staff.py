"""Who moderates, and whom."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.conf import settings
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import QuerySet

from accounts.models import User
from games.models import Action, Notice, Report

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
)


def make_group(app_config: AppConfig, using: str, apps: Apps = installed_apps, **_: Any) -> None:
    """Run after every migration, so that the group has this release's rights and no others."""
    try:
        groups, permissions = apps.get_model("auth.Group"), apps.get_model("auth.Permission")
    except LookupError:
        return  # migrated only part of the way
    # Django's own receiver runs after this one.
    create_permissions(app_config, verbosity=0, using=using, apps=apps)
    rights = permissions.objects.using(using).filter(
        content_type__app_label=app_config.label, codename__in=RIGHTS
    )
    groups.objects.using(using).get_or_create(name=GROUP)[0].permissions.set(rights)


def moderates(user: User) -> bool:
    return user.has_perm("games.moderate")


def outranks(moderator: User, player: User) -> bool:
    """Superusers answer for the staff. Nobody outranks a superuser, or themselves."""
    if player.is_superuser or player.pk == moderator.pk:
        return False
    return moderator.is_superuser or not player.is_staff


def reports_for(moderator: User) -> QuerySet[Report]:
    """Reports about staff are for superusers, so no moderator learns who reported them."""
    if moderator.is_superuser:
        return Report.objects.all()
    return Report.objects.exclude(player__is_staff=True).exclude(player__is_superuser=True)


def who_can_read(report: Report) -> QuerySet[User]:
    """As `reports_for`, the other way round."""
    readers = User.objects.with_perm("games.moderate", backend=settings.AUTHENTICATION_BACKENDS[0])
    about_staff = report.player and (report.player.is_staff or report.player.is_superuser)
    return readers.filter(is_staff=True, **({"is_superuser": True} if about_staff else {}))


def appoint(superuser: User, player: User) -> bool:
    """False if there was nothing to do."""
    return _set_office(superuser, player, Action.APPOINT)


def stand_down(superuser: User, player: User) -> bool:
    return _set_office(superuser, player, Action.STAND_DOWN)


@transaction.atomic
def _set_office(superuser: User, player: User, action: Action) -> bool:
    if not superuser.is_superuser:
        raise PermissionDenied
    player = User.objects.select_for_update(no_key=True).get(pk=player.pk)
    if not Group.objects.filter(name=GROUP).exists():  # a superuser can delete or rename it
        make_group(installed_apps.get_app_config("games"), DEFAULT_DB_ALIAS)
    group = Group.objects.get(name=GROUP)
    member = player.groups.contains(group)
    if action is Action.APPOINT:
        if player.is_superuser or (member and player.is_staff):
            return False
        player.groups.add(group)
        player.is_staff = True
    else:
        if not member:
            return False
        player.groups.remove(group)
        other_rights = player.groups.exists() or player.user_permissions.exists()
        player.is_staff &= player.is_superuser or other_rights
    player.save(update_fields=["is_staff"])
    audit.record(superuser, action, player)
    notices.send(player.pk, Notice.Kind(action))
    return True
