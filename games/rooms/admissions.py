"""Kicks, and invitations whose sender has gone."""

from django.db.models import Q, QuerySet

from accounts.models import SiteSettings, User
from games import codes
from games.engine.refusals import require
from games.matches import announce
from games.matches.refusals import ClubRefusal
from games.models import Admission, Club, Match, Member, Tournament


def unused_code() -> str:
    while True:
        code = codes.new_code()
        if not any(each.objects.filter(code=code).exists() for each in (Match, Tournament, Club)):
            return code


def kick_out(match: Match, user_id: int) -> None:
    """Kick them. They know the code, so it changes, and anyone they may have let in is out too."""
    match.seats.filter(user=user_id).delete()
    match.admissions.update_or_create(user_id=user_id, defaults={"status": Admission.Status.KICKED})
    match.code = unused_code()
    match.save(update_fields=["code"])
    seated = match.seats.exclude(user=None).values("user")
    unseated = match.admissions.exclude(status=Admission.Status.KICKED).exclude(user__in=seated)
    forget(unseated.filter(Q(invited_by=user_id) | Q(invited_by=None)))


def forget(admissions: QuerySet[Admission]) -> None:
    for user_id in set(admissions.values_list("user", flat=True)):
        announce.user_changed(user_id)
    admissions.delete()


def lapse(invitations: QuerySet[Admission]) -> None:
    """Withdraw these invitations. The people may still come to the table."""
    for user_id in invitations.values_list("user", flat=True):
        announce.user_changed(user_id)
    invitations.update(status=Admission.Status.ADMITTED)


def orphaned(match: Match) -> QuerySet[Admission]:
    """Invitations whose sender has left the table."""
    seated = match.seats.exclude(user=None).values("user")
    return match.admissions.filter(status=Admission.Status.INVITED).exclude(invited_by__in=seated)


def may_sit(match: Match, user: User) -> bool:
    """False for a guest if the table or the site does not take guests."""
    return not user.is_guest or (match.welcomes_guests and SiteSettings.current().guests)


def require_welcome_at_club(match: Match, user: User) -> None:
    """A club's table has no seat for someone whom the club has removed."""
    if match.club_id:
        removed = user.memberships.filter(club=match.club_id, status=Member.Status.REMOVED)
        require(not removed.exists(), ClubRefusal.REMOVED_FROM_CLUB)
