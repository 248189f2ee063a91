"""Letting a visitor in as a guest."""

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import guests, known_devices
from accounts.forms import GuestForm
from accounts.forms.entrance import take_after_the_device
from accounts.models import Sanction, SiteSettings, User
from games import clock
from games.engine import Refused
from games.engine.refusals import require
from games.matches.refusals import RoomRefusal
from games.people import online
from games.screens.wording.refusals import reason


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


def name_form() -> GuestForm:
    """With a name already offered."""
    name = guests.offered_name()
    return GuestForm(initial={"username": name, "offered": name})


def arrive_by(request: HttpRequest, form: GuestForm) -> User | None:
    """As `arrive`. After None, the form says why not."""
    if form.is_valid():
        name = form.cleaned_data["username"]
        try:
            return arrive(request, name, insist=name != form.cleaned_data["offered"])
        except ValidationError as error:
            form.add_error("username", error)
        except Refused as refused:
            form.add_error(None, reason(refused.code))
    return None
