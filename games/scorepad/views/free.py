"""The pad that anyone may use. Nothing is stored, and its names never leave the phone."""

from allauth.account.adapter import get_adapter
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.rates import Rate
from games.scorepad import adding, screen
from games.scorepad.lines import read_lines, read_rules

LONG_PAD = 100  # Few matches have more lines, and the work grows with them.


@never_cache
@require_safe
def scorepad(request: HttpRequest) -> HttpResponse:
    return render(request, "scorepad/pad.html", screen.page())


@never_cache
@require_safe
def spare(request: HttpRequest) -> HttpResponse:
    """The copy that a browser keeps. It is drawn without the request, so nothing is private."""
    context = screen.page() | {"LANGUAGE_CODE": get_language()}
    return HttpResponse(render_to_string("scorepad/spare.html", context))


@csrf_exempt  # It reads and changes nothing of anyone's, and a pad may outlast any cookie.
@require_POST
def add_up(request: HttpRequest) -> HttpResponse:
    texts = request.POST.getlist("line")
    rate = Rate.LONG_PADS_BY_ADDRESS if len(texts) > LONG_PAD else Rate.PADS_BY_ADDRESS
    if not rate.spend(get_adapter().get_client_ip(request)):
        return JsonResponse({"error": "too_often"}, status=429)
    try:
        rules = read_rules(request.POST.get("rules", ""))
        lines = read_lines(texts)
    except ValueError:
        return JsonResponse({"error": "not_a_pad"}, status=400)
    return JsonResponse({"totals": [*map(screen.total, adding.running_totals(rules, lines))]})
