"""Deleting an account. Seats stay behind with no user, so other people's histories stay whole."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from accounts.models import Friendship, User
from games.engine.refusals import require
from games.matches import announce
from games.models import Admission, Notice
from games.rooms import departures

from .refusals import PeopleRefusal


def is_last_superuser(user: User, lock: bool = False) -> bool:
    """Another counts only if they can open the admin."""
    everyone = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    staff = dict(
        (everyone.select_for_update(no_key=True) if lock else everyone).values_list(
            "pk", "is_staff"
        )
    )
    return user.pk in staff and not any(able for pk, able in staff.items() if pk != user.pk)


def delete_account(user: User) -> None:
    require(not is_last_superuser(user), PeopleRefusal.LAST_SUPERUSER)
    departures.clear_titles(user)  # before their club's nights pass to its owner
    departures.withdraw(user, for_good=True)
    with transaction.atomic():
        if user.is_superuser:  # again, locked, in case the other one is leaving too
            require(not is_last_superuser(user, lock=True), PeopleRefusal.LAST_SUPERUSER)
        # Resigning may have ended a match, whose settlement must not add rows behind our back.
        list(User.objects.filter(pk=user.pk).select_for_update(no_key=True))
        _announce(user)
        _blank_copies_of_name(user)
        departures.clear_titles(user)
        user.corrections.update(reason="")
        departures.leave_tournaments(user)  # again, so that the sweep looks once they are gone
        Admission.objects.filter(invited_by=user, status=Admission.Status.INVITED).delete()
        list(user.ratings.order_by("pk").select_for_update())  # in the order of an annulment
        User.objects.filter(pk=user.pk).delete()  # `user` keeps its key, which logging out needs


def _blank_copies_of_name(user: User) -> None:
    """Only reports and the audit log may keep it."""
    reports = user.reports_received
    Notice.objects.filter(
        kind=Notice.Kind.HANDLED,
        user__in=reports.values("reporter"),
        detail__in={user.username, *reports.values_list("player_name", flat=True)},
    ).update(detail="")

    addresses = EmailAddress.objects.filter(user=user).values_list("pk", flat=True)
    for model, keys in ((User, [user.pk]), (EmailAddress, addresses)):
        kind = ContentType.objects.get_for_model(model)
        changes = LogEntry.objects.filter(content_type=kind, object_id__in=list(map(str, keys)))
        changes.update(object_repr="")


def _announce(user: User) -> None:
    """Call before the rows go. The pages hear of it after the commit."""
    announce.renamed(user)
    announce.reasons_changed(user)
    asked = Friendship.objects.filter(asker=user, accepted=False).values_list("asked", flat=True)
    invitations = Admission.objects.filter(invited_by=user, status=Admission.Status.INVITED)
    for user_id in {*asked, *invitations.values_list("user", flat=True)}:
        announce.user_changed(user_id)
