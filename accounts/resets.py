from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.http import HttpRequest
from django.urls import reverse

from . import links
from .models import User


def reset_link(request: HttpRequest | None, user: User) -> str:
    """Lets its holder choose a new password, once. Logging in meanwhile also uses it up."""
    keys = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return links.absolute(reverse("account_reset_password_from_key", kwargs=keys), request)
