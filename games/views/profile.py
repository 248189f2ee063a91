from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import User

from . import PlayerRequest


@login_required
@require_safe
def profile(request: PlayerRequest, user_id: int) -> HttpResponse:
    return render(request, "people/profile.html", {"player": get_object_or_404(User, pk=user_id)})
