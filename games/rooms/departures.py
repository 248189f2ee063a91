"""Taking a player away from every table at once, so that the others can play on."""

from contextlib import suppress

from django.db import transaction
from django.db.models import OuterRef, Q, Subquery
from django.dispatch import Signal

from accounts.models import User
from games import clock
from games.engine import Refused
from games.engine import commands as c
from games.matches import announce, host_transfer, play
from games.matches.breakdowns import passing_over_if_broken
from games.models import Entry, Match, Series, Tournament

from . import invitations, waiting

withdrawing = Signal()  # It is sent with `user` and `for_good`, while nothing is locked.


def withdraw(user: User, for_good: bool = False) -> None:
    """Bots take over their seats. Unless it is `for_good`, they may take them back."""
    withdrawing.send(User, user=user, for_good=for_good)
    invitations.withdraw(user)
    invitations.lapse_all(user)
    leave_tournaments(user)
    for match_id in _tables(user, Match.Status.WAITING):
        with suppress(Refused):  # it has just started or closed
            waiting.leave(match_id, user)
    banned = user.sanctions.banning(clock.now()).exists()
    for match_id, position in _tables(user, Match.Status.PLAYING).items():
        # It is refused if the match has just ended, or they have resigned.
        with suppress(Refused), passing_over_if_broken(match_id):
            play.call(match_id, c.Act(position, c.Resign()) if for_good else c.StandIn(position))
            if banned:
                play.excuse(match_id, position)
        host_transfer.replace_departed_host(match_id)


def clear_titles(host: User) -> None:
    """Remove a deleted host's titles, so that no new host or rematch inherits their words."""
    host.hosted_matches.update(title="")
    host.tournaments.update(title="")
    latest_week = Tournament.objects.filter(series=OuterRef("pk")).order_by("-number")
    run_by = Series.objects.alias(organiser=Subquery(latest_week.values("organiser")[:1]))
    run_by.filter(organiser=host.pk).update(title="")


@transaction.atomic
def leave_tournaments(user: User) -> None:
    """The next sweep looks at each tournament again, in case it was waiting for them."""
    own = Q(pk__in=user.entries.values("tournament")) | Q(organiser=user)
    tournaments = Tournament.objects.filter(own, ended_at=None).order_by("pk")
    for tournament in tournaments.select_for_update(no_key=True):
        tournament.entries.filter(user=user, status__in=Entry.IN).update(status=Entry.Status.OUT)
        tournament.entries.filter(user=user).update(status_before="")  # in case they are let back
        tournament.notifications.filter(user=user).delete()
        tournament.due_at = clock.now()
        tournament.save(update_fields=["due_at"])
        announce.tournament_changed(tournament.id)


def _tables(user: User, status: Match.Status) -> dict[str, int]:
    return dict(
        user.seats.unfinished().filter(match__status=status).values_list("match", "position")
    )
