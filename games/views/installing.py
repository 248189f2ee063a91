"""The service worker, and the one page that it keeps."""

import json
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@require_safe
@cache_control(no_cache=True, private=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, since a worker's address limits its scope."""
    setup = {
        # A new wording or language changes this script, which makes the browser install it again.
        "version": sha256(_offline_page().encode()).hexdigest()[:12],
        "offline": reverse("offline"),
        "offlineFiles": [static("css/offline.css"), static("art/logo.svg")],
        "icon": static("icons/192.png"),
        "badge": static("icons/badge.png"),
        "push": reverse("push"),
    }
    script = f'const SETUP = {json.dumps(setup)};\nimportScripts("{static("js/worker.js")}");\n'
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _offline_page() -> str:
    return render_to_string("offline.html")  # without the request, so it holds nothing private
