"""A way to spoil the site for each invariant of clubs."""

from unittest.mock import patch

from django.http import HttpResponse
from django.shortcuts import render

from games.models.tournament import TournamentQuerySet
from games.seasons import scoring
from games.webhooks import connecting, formats
from tests.clubs.founding import founded
from tests.clubs.nights import planned
from tests.seasons.ranks import finished, season_of

from .episodes.clubs import SECRET
from .spoiling import answering, meanwhile, spoils


@spoils("a_private_club_shows_a_stranger_only_its_name")
def _(walk):
    club = founded(about=SECRET)

    def as_to_a_member(request, club_id):
        return render(request, "clubs/club.html", {"club": club, "size": 1})

    with answering(club.get_absolute_url(), as_to_a_member):
        walk.open(walk.village["Cy"], club.get_absolute_url())


@spoils("a_club_has_one_owner")
def _(walk):
    club = founded("Bo")
    walk.wait(seconds=1)
    with meanwhile(walk, lambda: club.members.update(role="member")):
        walk.wait(seconds=1)


@spoils("a_members_night_is_only_for_members")
def _(walk):
    night = planned(founded())
    with patch.object(TournamentQuerySet, "letting_in", lambda nights, user: nights):
        walk.open(walk.village["Cy"], night.get_absolute_url())


@spoils("a_season_matches_a_recount")
def _(walk):
    season_of(club := founded(), best=1)
    finished(club, 2, "Ada", "Bo"), finished(club, 1, "Bo", "Ada")
    with patch.object(scoring, "total", lambda tenths, best: sum(tenths)):
        walk.wait(seconds=1)


@spoils("no_page_shows_a_webhooks_address")
def _(walk):
    with answering("/rules/", lambda request: HttpResponse(f"<p>{walk.village.messenger.slack}")):
        walk.open(walk.village["Cy"], "/rules/")


@spoils("a_post_has_one_link_and_no_mention_or_markup")
def _(walk):
    with patch.object(formats, "inert", "\n".join):
        club = founded(name="@channel")
        connecting.connect(club.id, walk.village.messenger.slack, "en", club.members.get().user)
        walk.wait(seconds=1)
