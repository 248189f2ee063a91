"""A person at WebKit or Firefox. `playing` can use one in place of a `Player`."""

import time

from django.conf import settings
from django.test import Client

from games.engine import commands as c

# The page ignores a press on something new that comes too soon after the last press, or after a
# result. That goes by the browser's clock, which a test cannot stop.
PRESS_SECONDS = 0.55
RESULT_SECONDS = 1.0


class WindowPlayer:
    def __init__(self, window, url, user, size):
        self.window, self.url = window, url
        self._pressed_at = 0.0
        window.resize(*size)
        if user:
            client = Client()
            client.force_login(user)
            cookie = client.cookies[settings.SESSION_COOKIE_NAME]
            window.log_in(url, f"{cookie.key}={cookie.value}")

    def go(self, path):
        self.window.go(self.url + path)
        return self

    def finds(self, selector):
        """Wait until the page has such an element."""
        self.window.until("(selector) => !!document.querySelector(selector)", selector)
        return self

    def sit_at(self, table):
        return self.go(f"/tables/{table.id}/").finds("[data-live]")

    def sees(self, table):
        """Wait until the page has caught up with the database."""
        return self.finds(f'#frame[data-sequence="{table.match.sequence}"]')

    def press(self, selector):
        """At a person's pace."""
        self.window.point_at(selector)
        if self.window.run("() => !!document.querySelector('#result:not([hidden])')"):
            time.sleep(RESULT_SECONDS)
        time.sleep(max(self._pressed_at + PRESS_SECONDS - time.monotonic(), 0))
        self.window.point_at(selector)  # it may have been sliding into place
        self.window.click()
        self._pressed_at = time.monotonic()

    def pick(self, card):
        self.press(f"#hand button:has([data-card={card}])")

    def make(self, move, names=()):
        """Make any move, as a player would."""
        match move:
            case c.Discard(card) if card.is_attack:
                self.pick(card)
                self.press("""dialog[open] [data-move*='"discard"']""")
            case c.Discard(card) | c.Give(card):
                self.pick(card)
                self.press(f".action.{move.type}")
            case c.Attack(card, victim, gift):
                self.pick(card)
                if gift:
                    self.press(f"dialog[open] label:has([value={gift}])")
                self.press(f"""dialog[open] .victims button[data-move*='"victim":{victim}']""")
            case c.Claim():
                self.press(".action.guar")
            case _:
                self.press(f".action.{move.type}")
