"""A club's pages. Anyone may see its name, and each look-up here asks more than the one before."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.models import User
from games.models import Club, Member


def reader(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def own_tie(request: HttpRequest, club: Club) -> Member | None:
    """It is there too if they have only asked, or have left."""
    return _tie(request, club.id)


def _tie(request: HttpRequest, club_id: str) -> Member | None:
    """A GET changes no tie, so it reads each one once."""
    if (user := reader(request)) is None:
        return None
    read: dict[str, Member | None] = vars(request).setdefault("_ties", {})
    if club_id not in read or request.method != "GET":
        read[club_id] = user.memberships.filter(club=club_id).select_related("club").first()
    return read[club_id]


def runs(request: HttpRequest, club: Club) -> bool:
    """Nobody runs a club that has closed."""
    tie = own_tie(request, club)
    return bool(tie and tie.runs and not club.closed_at)


def find(request: HttpRequest, club_id: str) -> Club:
    """For a page that shows no more than its name, and how to join."""
    if (tie := _tie(request, club_id)) and tie.is_in:
        return tie.club
    return get_object_or_404(Club.objects.open_to(reader(request)), pk=club_id)


def find_to_read(request: HttpRequest, club_id: str) -> Club:
    club = find(request, club_id)
    return find_as_member(request, club_id) if club.is_private else club


def find_as_member(request: HttpRequest, club_id: str) -> Club:
    club = find(request, club_id)
    tie = own_tie(request, club)
    if not (tie and tie.is_in):
        raise PermissionDenied
    return club


def find_to_run(request: HttpRequest, club_id: str) -> Club:
    """For its owner and organisers."""
    club = find(request, club_id)
    if not runs(request, club):
        raise PermissionDenied
    return club
