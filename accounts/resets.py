from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.core import ratelimit
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

from . import emails, links, mail
from .models import User


def reset_link(request: HttpRequest | None, user: User) -> str:
    """Lets its holder choose a new password, once. Logging in meanwhile also uses it up."""
    keys = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return links.absolute(reverse("account_reset_password_from_key", kwargs=keys), request)


def mail_reset_link(request: HttpRequest, email: str, destination: str | None) -> None:
    """Raises `mail.Unsent`.

    Only a confirmed address gets a link, or a slip in typing one would hand the account to a
    stranger. Any other gets a mail too, so neither the page nor its delay tells which is which.
    """
    if not ratelimit.consume(request, action="reset_password", key=email):
        raise mail.Unsent(mail.TOO_MANY)
    if user := emails.owner(email):
        query = f"?{urlencode({'next': destination})}" if destination else ""
        mail.send("reset", email, user, link=reset_link(None, user) + query)
    else:
        mail.send("no_account", email, None)
