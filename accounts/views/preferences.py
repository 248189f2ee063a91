from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts.models import User

_SWITCHES = ("sound", "hints")
_POSITIONS = {"true": True, "false": False}


@login_required
def settings_page(request: HttpRequest) -> HttpResponse:
    return render(request, "account/logout.html")


@require_POST
@login_required
def save_setting(request: HttpRequest) -> HttpResponse:
    """For the switches in a table's menu."""
    name, value = request.POST.get("name", ""), request.POST.get("value", "")
    if name not in _SWITCHES or value not in _POSITIONS:
        reason = "name must be sound or hints, and value true or false"
        return HttpResponseBadRequest(reason, content_type="text/plain")
    # Not `save`, which would have each of the player's open pages check its login.
    User.objects.filter(pk=request.user.pk).update(**{name: _POSITIONS[value]})
    return HttpResponse(status=204)
