"""Someone with a browser. They may be a visitor now, a guest later, and a player after that."""

import time
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import datetime

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.test import Client
from django.utils.http import parse_http_date
from django.utils.module_loading import import_string

from games import clock

from .pages import Page

TABS_KEPT = 12


@dataclass(eq=False)
class Person:
    name: str  # the one that they sign up and log in with
    browser: Client = field(
        default_factory=lambda: Client(enforce_csrf_checks=True, raise_request_exception=False)
    )
    page: Page | None = None
    tabs: list[Page] = field(default_factory=list)  # earlier pages, which may have gone stale
    two_factor_key: str = ""
    last_request_at: datetime | None = None

    def __str__(self):
        return self.name

    @property
    def address(self):
        return f"{self.name.lower()}@village.example"

    def double(self):
        """Someone with the same cookies, whose doings leave this browser as it is."""
        double = Person(self.name)
        double.browser.cookies = deepcopy(self.browser.cookies)
        return double

    def look_at(self, page):
        if self.page and self.page.status == 200 and self.page.url != page.url:
            self.tabs = [*self.tabs, self.page][-TABS_KEPT:]
        self.page = page

    def put_the_phone_down(self):
        """Their page is still there to come back to, but its socket has closed."""
        if self.page:
            self.tabs, self.page = [*self.tabs, self.page][-TABS_KEPT:], None

    def send(self, method, url, data=None, headers=None):
        self._forget_expired_cookies()
        self.last_request_at = clock.now()
        send = self.browser.post if method == "POST" else self.browser.get
        return send(url, data, headers=headers)

    def has_unread_messages(self):
        cookie = self.browser.cookies.get("messages")
        return bool(cookie and cookie.value)

    def user(self):
        """Whom the site takes this browser for, or None for a visitor."""
        self._forget_expired_cookies()
        if not (cookie := self.browser.cookies.get(settings.SESSION_COOKIE_NAME)):
            return None
        request = HttpRequest()
        request.session = import_string(f"{settings.SESSION_ENGINE}.SessionStore")(cookie.value)
        user = auth.get_user(request)
        return user if user.is_authenticated else None

    def _forget_expired_cookies(self):
        """Django's test client would keep them for ever."""
        for name, cookie in list(self.browser.cookies.items()):
            if cookie["expires"] and parse_http_date(cookie["expires"]) <= time.time():
                del self.browser.cookies[name]


def is_barred(user):
    return user.sanctions.barring(clock.now()).exists()


def role_of(user):
    if user is None:
        return "visitor"
    if is_barred(user):
        return "barred guest" if user.is_guest else "barred player"
    if user.is_staff:
        return "owner" if user.is_superuser else "moderator"
    return "guest" if user.is_guest else "player"
