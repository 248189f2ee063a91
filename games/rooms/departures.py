"""Taking a player away from every table at once, so that the others can play on."""

from contextlib import suppress

from accounts.models import User
from games.engine import Refused
from games.engine import commands as c
from games.matches import host_transfer, play
from games.matches.breakdowns import passing_over_if_broken
from games.models import Entry, Match

from . import invitations, waiting


def withdraw(user: User, for_good: bool = False) -> None:
    """Bots take over their seats. Unless it is `for_good`, they may take them back."""
    invitations.withdraw(user)
    invitations.decline_rematches(user)
    user.entries.exclude(status=Entry.Status.REMOVED).update(status=Entry.Status.OUT)
    for match_id in _tables(user, Match.Status.WAITING):
        with suppress(Refused):  # it has just started or closed
            waiting.leave(match_id, user)
    for match_id, position in _tables(user, Match.Status.PLAYING).items():
        # Refused if it has just ended, or they have resigned.
        with suppress(Refused), passing_over_if_broken(match_id):
            play.call(match_id, c.Act(position, c.Resign()) if for_good else c.StandIn(position))
        host_transfer.replace_departed_host(match_id)


def clear_titles(host: User) -> None:
    """For a deleted account. A title is its host's own: no new host or rematch inherits one."""
    host.hosted_matches.update(title="")
    host.tournaments.update(title="")


def _tables(user: User, status: Match.Status) -> dict[str, int]:
    return dict(user.seats.filter(match__status=status).values_list("match", "position"))
