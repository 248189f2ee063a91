"""A guest chooses a password, and so keeps their name, seats and history."""

from allauth.account.utils import get_next_redirect_url
from allauth.decorators import rate_limit
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts import emails, guests, mail, names
from accounts.forms.guests import KeepForm
from accounts.models import SiteSettings, User

from .email import send_link


@sensitive_post_parameters("password1")
@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@rate_limit(action="signup")  # type: ignore[untyped-decorator]
def keep_account(request: HttpRequest) -> HttpResponse:
    guest, onward = request.user, get_next_redirect_url(request)
    assert isinstance(guest, User)
    if not guest.is_guest:
        return redirect(onward or "front")
    if not SiteSettings.current().takes_sign_ups:
        return render(request, "account/signup_closed.html")
    form = KeepForm(guest, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            _register(request, form)
        except IntegrityError:  # Someone has just taken the name.
            form.add_error("username", names.NAME_TAKEN)
        else:
            return redirect(onward or "front")
    return render(request, "guests/keep.html", {"form": form, "redirect_field_value": onward})


def _register(request: HttpRequest, form: KeepForm) -> None:
    typed, hashed = form.cleaned_data, User()
    hashed.set_password(typed["password1"])  # Hashing is slow, so it is done before locking.
    with transaction.atomic():
        user = guests.register(form.guest, typed["username"], hashed.password)
        if user is None:
            return
        # Django's own way would change the session's key, and so close the guest's open table.
        request.session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
        request.session.save()
        address = emails.claim(user, typed["email"]) if typed["email"] else None
    request.user = user
    messages.success(request, _("The account is yours. Log in with it on any device."))
    if address and mail.is_on():
        send_link(request, address)
