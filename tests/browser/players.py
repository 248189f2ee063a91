"""A person at a browser."""

from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from games.engine import commands as c
from tests.tables import PASSWORD

PHONE = (390, 844)
SMALL_PHONE = (360, 640)
LANDSCAPE = (640, 360)
DESKTOP = (1280, 800)

DOUBLE_TAP_MS = 400  # a second press of one button within this is taken for a bounce


class Player:
    def __init__(self, browser, url, user=None, size=PHONE, **options):
        self.errors = []
        self.context = browser.new_context(
            base_url=url, viewport={"width": size[0], "height": size[1]}, **options
        )
        if user:
            client = Client()
            client.force_login(user)
            cookie = client.cookies[settings.SESSION_COOKIE_NAME]
            self.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": url}])
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        return page

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()

    def sign_up(self, name):
        self.page.goto("/")
        self.press("Sign up", "link")
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.press("Sign up")
        return self.connected()

    def connected(self):
        expect(self["[data-live]"]).to_be_attached()
        return self

    def sit_at(self, table):
        self.page.goto(f"/tables/{table.id}/")
        return self.connected()

    def sees(self, table):
        """Wait until the page has caught up with the database."""
        expect(self["#frame"]).to_have_attribute("data-sequence", str(table.match.sequence))
        return self

    def hand(self):
        return self["#hand .card"].evaluate_all("cards => cards.map(card => card.dataset.card)")

    def act(self, kind):
        """Press one of the two big buttons, at a person's pace."""
        self.page.wait_for_function(
            "ms => performance.now() - (window.actedAt ?? -ms) >= ms", arg=DOUBLE_TAP_MS
        )
        self[f".action.{kind}"].click()
        self.page.evaluate("() => { window.actedAt = performance.now() }")

    def pick(self, card):
        self[f"#hand button:has([data-card={card}])"].first.click()

    def make(self, move, names=()):
        """Make any move, as a player would."""
        match move:
            case c.Discard(card) if card.is_attack:
                self.pick(card)
                self.press("Just discard it")
            case c.Discard(card) | c.Give(card):
                self.pick(card)
                self.act(move.type)
            case c.Attack(card, victim, gift):
                self.pick(card)
                if gift:
                    self[f"dialog[open] [value={gift}]"].first.check()
                self["dialog[open] .victims button"].filter(has_text=names[victim]).click()
            case c.Claim():
                self.act("guar")
            case _:
                self.act(move.type)
