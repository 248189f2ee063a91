from typing import Any

from allauth.account import views as allauth
from django.db import IntegrityError

from accounts.forms import SignupForm
from accounts.names import NAME_TAKEN


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Someone took the name after the form checked it: a double click is enough.
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
