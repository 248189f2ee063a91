from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.engine import Refused
from games.people import chat
from games.screens.wording.refusals import reason

from . import PlayerRequest, attempt, visible_match


@login_required
@require_POST
def say(request: PlayerRequest, match_id: str) -> HttpResponse:
    """The line itself comes back down the page's socket."""
    match = visible_match(request, match_id)

    def speak() -> None:
        chat.say(match, request.user, request.POST.get("text", ""), request.POST.get("phrase", ""))

    if not request.htmx:
        attempt(request, speak)
        return redirect("table", match_id)
    try:
        speak()
    except Refused as refused:
        return render(request, "chat/problem.html", {"problem": reason(refused.code)})
    response = render(request, "chat/problem.html")
    response["HX-Trigger"] = "taken"
    return response
