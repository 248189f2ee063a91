"""Ready texts for any messenger, and the links that show a private club's podium to anyone."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import links
from games.clubs.views import find, find_to_read, find_to_run, reader, runs
from games.models import Club, PodiumLink, Season, Tournament
from games.models.tournament import SOONEST_FIRST
from games.pages.podium import Place, on_the_podium
from games.pages.requests import PlayerRequest, number, player_press
from games.seasons import tables
from games.webhooks import formats, podium_links, screen, texts
from games.webhooks.podium_links import Subject


class Ready(NamedTuple):
    label: str
    text: str
    kind: str = ""  # "night" or "season", if only a podium link would show its names
    pk: object = None
    link: PodiumLink | None = None


@never_cache
@require_safe
def page(request: HttpRequest, club_id: str) -> HttpResponse:
    """The coming night, the last result and the season, or the one that the query names."""
    # Someone from outside may have been let in to one night of a private club.
    club = (find if "night" in request.GET else find_to_read)(request, club_id)
    nights = club.nights.open_to(reader(request))
    subjects: list[Subject | None] = [_named(club, nights, request.GET)]
    if subjects == [None]:
        coming = nights.filter(status=Tournament.Status.OPEN).order_by(*SOONEST_FIRST)
        played = nights.filter(status=Tournament.Status.OVER, entries__rank=1)
        subjects = [coming.first(), played.order_by("-ended_at").first(), tables.current(club)]
    ready = [each for subject in subjects if subject and (each := _ready(request, club, subject))]
    context = {"club": club, "texts": ready, "runs": runs(request, club)}
    if context["runs"]:
        others = club.podium_links.exclude(pk__in=[each.link.pk for each in ready if each.link])
        context["other_links"] = others.select_related("night", "season").order_by("pk")
    return render(request, "webhooks/share.html", context)


def _named(club: Club, nights: QuerySet[Tournament], query: QueryDict) -> Subject | None:
    if "night" in query:
        return get_object_or_404(nights, pk=query["night"])
    if "season" in query:
        return get_object_or_404(club.seasons, pk=number(query.get("season")))
    return None


def _ready(request: HttpRequest, club: Club, subject: Subject) -> Ready | None:
    def text(lines: list[str], target: Subject | PodiumLink) -> str:
        words = formats.inert(screen.without_emblems(lines))
        return f"{words}\n{links.absolute(target.get_absolute_url(), request)}"

    if isinstance(subject, Tournament) and subject.status == Tournament.Status.OPEN:
        with texts.in_the_zone_of(club):
            return Ready(_("Next night"), text(texts.coming(subject), subject))
    if not (podium := screen.podium_of(club, subject)).steps:
        return None
    label, kind = (_("Season"), "season") if isinstance(subject, Season) else (_("Result"), "night")
    link = podium_links.of(subject)
    is_hidden = club.is_private or (isinstance(subject, Tournament) and subject.members_only)
    ready = Ready(label, text([*podium.lines, *podium.chasing], link or subject), link=link)
    return ready._replace(kind=kind, pk=subject.pk) if is_hidden else ready


@player_press
def make_link(request: PlayerRequest, club_id: str) -> HttpResponse:
    club = find_to_run(request, club_id)
    over = club.nights.filter(status=Tournament.Status.OVER)
    if (subject := _named(club, over, request.POST)) is None:
        raise Http404
    link = podium_links.make(club, subject)
    query = {"night": link.night_id} if link.night_id else {"season": link.season_id}
    return redirect(reverse("share_club", args=[club.id], query=query))


@player_press
def revoke_link(request: PlayerRequest, club_id: str, key: str) -> HttpResponse:
    podium_links.revoke(find_to_run(request, club_id), key)
    return redirect("share_club", club_id)


@never_cache
@require_safe
def shared_podium(request: HttpRequest, key: str) -> HttpResponse:
    """A closed club's links end, since nobody would be left to revoke them."""
    link = get_object_or_404(PodiumLink.objects.filter(club__closed_at=None), pk=key)
    club, subject = link.club, link.night or link.season
    assert subject
    podium = screen.podium_of(club, subject)
    places = on_the_podium(
        Place(step.rank, step.name, step.portrait, step.figure) for step in podium.steps
    )
    [heading] = screen.without_emblems([podium.heading])
    context = {"club": club, "heading": heading, "places": places}
    context["preview"] = screen.preview_of(club, subject)
    return render(request, "webhooks/podium.html", context)
