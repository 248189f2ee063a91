from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.models import Exists, OuterRef, Q


def mend(apps: Apps, schema_editor: object) -> None:
    _withdraw_notes_for_staff(apps)
    _mark_reports_about_staff(apps)
    _stand_down_guests_and_the_banned(apps)


def _withdraw_notes_for_staff(apps: Apps) -> None:
    """Closing an appeal as already dealt with used to copy its note into the player's notice."""
    entries = apps.get_model("games.AuditEntry").objects.filter(
        player=OuterRef("user"), reason=OuterRef("reason")
    )
    apps.get_model("games.Notice").objects.filter(
        Exists(entries.filter(action="uphold")), kind="answered"
    ).update(reason="")


def _mark_reports_about_staff(apps: Apps) -> None:
    stood_down_since = apps.get_model("games.AuditEntry").objects.filter(
        action="stand_down", player=OuterRef("player"), created_at__gte=OuterRef("created_at")
    )
    apps.get_model("games.Report").objects.filter(
        Q(player__is_staff=True) | Q(player__is_superuser=True) | Exists(stood_down_since)
    ).update(about_staff=True)


def _stand_down_guests_and_the_banned(apps: Apps) -> None:
    """Registering, or the lifting of the ban, would otherwise open the admin to them."""
    banned = apps.get_model("accounts.Sanction").objects.filter(kind="ban", lifted_at=None)
    users = apps.get_model(settings.AUTH_USER_MODEL).objects
    staff = users.filter(Q(is_staff=True) | Q(is_superuser=True))
    for user in staff.filter(Q(is_guest=True) | Q(pk__in=banned.values("user"))):
        user.groups.clear()
        user.user_permissions.clear()
        users.filter(pk=user.pk).update(is_staff=False, is_superuser=False)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_guests_and_site_settings"),
        ("games", "0012_wipe_old_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="about_staff",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.RunPython(mend, migrations.RunPython.noop),
    ]
