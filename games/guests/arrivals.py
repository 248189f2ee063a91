"""Letting a visitor in as a guest."""

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest

from accounts import guests, known_devices
from accounts.forms.entrance import take_after_the_device
from accounts.models import Sanction, SiteSettings, User
from games import clock
from games.engine.refusals import require
from games.matches.refusals import RoomRefusal
from games.people import online


def arrive(request: HttpRequest, name: str = "", insist: bool = True) -> User:
    """Make a guest and log them in. Raises `Refused`, or `ValidationError` for the name."""
    require(SiteSettings.current().guests, RoomRefusal.NO_GUESTS)
    earlier = known_devices.of(request).user_ids
    barred = Sanction.objects.barring(clock.now()).filter(user__in=earlier)
    require(not barred.exists(), RoomRefusal.DEVICE_BARRED)
    require(ratelimit.consume(request, action="guest"), RoomRefusal.TOO_OFTEN)
    # The form's token differs each time that a page is drawn.
    guest = guests.make(request.POST.get("csrfmiddlewaretoken", ""), name, insist)
    take_after_the_device(request, guest)
    online.mark(guest)
    auth.login(request, guest, settings.AUTHENTICATION_BACKENDS[0])
    return guest
