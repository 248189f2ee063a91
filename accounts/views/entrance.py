from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.db import IntegrityError

from accounts import emails
from accounts.forms import SignupForm
from accounts.names import NAME_TAKEN

from .email import send_link


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignupForm) -> Any:
        try:
            response = super().form_valid(form)
        except IntegrityError:
            # Someone took the name after the form checked it: a double click is enough.
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
        if settings.SENDS_MAIL and (address := emails.unconfirmed(self.user)):
            send_link(self.request, address)
        return response
