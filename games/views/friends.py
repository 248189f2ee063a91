from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Friendship, User

from . import PlayerRequest


@login_required
@require_safe
def friends(request: PlayerRequest) -> HttpResponse:
    return render(
        request,
        "people/friends.html",
        {"friends": User.objects.filter(pk__in=Friendship.objects.friends_of(request.user))},
    )
