"""An authenticator app, and turning two-factor log-in on with it."""

import base64
import time

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP

from tests.accounts.steps import log_in
from tests.tables import PASSWORD


def code_from(key, periods_on=0):
    app = TOTP(base64.b32decode(key), 6, SHA1(), 30)
    return app.generate(time.time() + 30 * periods_on).decode()


def begin(client, name):
    """Returns the key that the page offers."""
    log_in(client, name)
    client.post("/accounts/two-factor/password/", {"password": PASSWORD})
    return client.get("/accounts/two-factor/on/").context["form"].secret


def turn_on(client, name):
    """Returns the app's key and the recovery codes."""
    key = begin(client, name)
    page = client.post("/accounts/two-factor/on/", {"code": code_from(key)}, follow=True)
    return key, page.context["unused_codes"]
