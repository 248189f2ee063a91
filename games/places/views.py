from django.http import HttpResponse
from django.shortcuts import render

from accounts.views.preferences import own_links
from games.clubs import directory as clubs
from games.history import listing
from games.history.screen import matches
from games.pages.requests import PlayerRequest, player_page
from games.people import friends
from games.ratings.screen import top_three
from games.tournaments import directory

LATEST_MATCHES = 3


@player_page
def together(request: PlayerRequest) -> HttpResponse:
    user = request.user
    context = {
        "clubs": clubs.near_at_hand(user),
        "page": directory.next_few(user),
        "circle": None if user.is_guest else friends.circle_of(user),
        "places": top_three(user),
    }
    return render(request, "places/together.html", context)


@player_page
def me(request: PlayerRequest) -> HttpResponse:
    user = request.user
    latest = listing.page(listing.played(user, user, listing.Search()), LATEST_MATCHES)
    context = own_links(request, user) | {"rows": matches.rows(latest, user)}
    return render(request, "places/me.html", context)
