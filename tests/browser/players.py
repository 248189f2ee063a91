"""A person at a browser."""

from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from games.engine import commands as c
from tests.tables import PASSWORD

PHONE = (390, 844)
SMALL_PHONE = (360, 640)
NARROW_PHONE = (320, 568)
LANDSCAPE = (640, 360)
DESKTOP = (1280, 800)

# A test presses far faster than a person, so the page is told that a second passes before each
# press, or as many milliseconds as `pressGap` says, and `moveGap` with each move of the pointer.
_PACE_PRESSES = """
  Object.assign(window, {pressGap: 1000, moveGap: 0});
  let now = 0;
  for (const type of ["pointerdown", "keydown", "pointermove", "pointerup"]) {
    addEventListener(type, (event) => {
      if (type === "pointermove") now += moveGap;
      else if (type !== "pointerup" && event.isPrimary !== false) now += pressGap;
      Object.defineProperty(event, "timeStamp", {value: now});
    }, true);
  }
"""

_RECORD_ORDERS = """
  window.orders = [];
  const sendAsUsual = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    // The page's own timing of a claim means nothing beside the server's stopped clock.
    const {reaction_ms, ...order} = JSON.parse(text);
    if (order.move) orders.push(order.move);
    window.reaction = reaction_ms ?? window.reaction;
    sendAsUsual.call(this, JSON.stringify(order));
  };
"""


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
        self.context.add_init_script(_RECORD_ORDERS + _PACE_PRESSES)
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
        self.page.wait_for_load_state("domcontentloaded")  # by when its scripts have run
        self.page.get_by_role(role, name=name, exact=True).click()

    def sign_up(self, name):
        self.page.goto("/")
        self.press("Sign up", "link")
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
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

    def orders(self):
        """The moves that this page has sent."""
        return self.page.evaluate("orders")

    def hand(self):
        return self["#hand .card"].evaluate_all("cards => cards.map(card => card.dataset.card)")

    def act(self, kind):
        """Press one of the two big buttons."""
        self[f".action.{kind}"].click()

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
