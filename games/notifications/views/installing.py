"""The service worker, and the one page that it keeps."""

import json
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.pages import edition

_A_DAY = 24 * 60 * 60  # After a day, browsers ask for a worker again whatever they were told.


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served at the root, since a worker controls only the addresses below its own."""
    sprites = [static(f"art/{name}.svg") for name in ("cards", "props", "bots")]
    setup = {
        # A new wording or language changes this script, which makes the browser install it again.
        "version": sha256(f"{_offline_page()}{sprites}".encode()).hexdigest()[:12],
        "offline": reverse("offline"),
        "pads": reverse("scorepad"),
        "sparePad": reverse("spare_pad"),
        "static": settings.STATIC_URL,
        "offlineFiles": [static("css/offline.css"), static("art/logo.svg")],
        "sprites": sprites,
        "icon": static("icons/192.png"),
        "badge": static("icons/badge.png"),
        "push": reverse("push"),
    }
    script = f'const SETUP = {json.dumps(setup)};\nimportScripts("{static("js/worker.js")}");\n'
    keeping = f"max-age={_A_DAY}" if request.GET.get("edition") == edition.current() else "no-cache"
    headers = {"Cache-Control": f"{keeping}, private"}
    return HttpResponse(script, content_type="text/javascript; charset=utf-8", headers=headers)


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _offline_page() -> str:
    # It is drawn without the request, so it holds nothing private.
    return render_to_string("offline.html")
