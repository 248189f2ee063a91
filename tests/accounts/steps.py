"""What a player does on the account pages."""

from allauth.account.models import EmailAddress
from django.test import Client

from tests.tables import PASSWORD, user

ADDRESS = "ada@village.example"
NEW_PASSWORD = "a brand new phrase"


def confirmed_user(name="Ada", email=ADDRESS, **fields):
    account = user(name, email=email, **fields)
    EmailAddress.objects.create(user=account, email=email, verified=True, primary=True)
    return account


def device_of(account):
    client = Client()
    client.force_login(account)
    return client


def who(client):
    """The name that the site takes this browser for, or "" for a visitor."""
    return client.get("/rules/").context["user"].username


def sign_up(client, name="Ada", **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD} | fields)


def log_in(client, name="Ada", password=PASSWORD, **fields):
    data = {"login": name, "password": password, **fields}
    return client.post("/accounts/login/", data, follow=True)


def admitted(name, password=PASSWORD):
    """Whom these log in as, on a new device."""
    log_in(client := Client(), name, password)
    return who(client)


def give_address(client, email, password=PASSWORD):
    data = {"action": "change", "email": email, "password": password}
    return client.post("/accounts/email/", data, follow=True)


def ask_for_reset(client, email=ADDRESS, **fields):
    return client.post("/accounts/password/reset/", {"email": email, **fields}, follow=True)


def choose_password(client, link, password=NEW_PASSWORD):
    page = client.get(link, follow=True).context
    data = {"password1": password, "next": page["redirect_field_value"] or ""}
    return client.post(page["action_url"], data, follow=True)


def errors(response):
    return set(response.context["form"].errors)
