"""Reading a page as its visitor would: what it says, and what can be pressed on it."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urldefrag, urljoin, urlsplit

import lxml.html
from django.urls import Resolver404, resolve

ADDRESS = "http://testserver"
MOVE = "MOVE"  # in place of an HTTP method, for a button that sends an order down the socket

_PRESSABLE = (
    "//a[@href] | //button | //input[@type='submit'] | //*[@hx-post or @hx-get][not(self::form)]"
)
_OUT_OF_REACH = (
    "ancestor-or-self::*[@hidden or @disabled or @aria-disabled='true'] | ancestor::template"
)

# What the stylesheets hide, since nothing here reads them.
_HIDDEN_BY_STYLE = (
    "//*[@id='chat'][.//*[contains(@class, 'silenced')]]//form",
    "//*[@id='chat'][.//*[contains(@class, 'phrases-only')]]//form[@class='joined']",
)


def route_of(url):
    try:
        return resolve(urlsplit(url).path).view_name
    except Resolver404:
        return "no route"


def words_of(element):
    return " ".join(" ".join(element.itertext()).split())


@dataclass(eq=False)
class Offer:
    """A link, a button or a control that a page offers."""

    method: str
    url: str
    element: lxml.html.HtmlElement | None = None
    form: lxml.html.FormElement | None = None
    by_htmx: bool = False
    move: dict = field(default_factory=dict)
    sends: dict = field(default_factory=dict)  # what the page's script adds to the form

    @cached_property
    def kind(self):
        """Such as "GET lobby", "POST join" or "MOVE draw"."""
        return f"{self.method} {self.move['type'] if self.move else route_of(self.url)}"

    @cached_property
    def label(self):
        if self.element is None:
            return ""
        named = self.element.xpath("string(descendant-or-self::*/@aria-label | @value)")
        return (words_of(self.element) or named)[:60]

    @property
    def is_link(self):
        return self.method == "GET" and self.form is None and not self.by_htmx

    def has(self, path):
        """Whether an XPath finds anything, starting from the offer's element."""
        return self.element is not None and bool(self.element.xpath(path))


class Page:
    can_be_reloaded = True  # False for the answer to a form that was sent elsewhere
    is_fragment = False  # an answer to htmx
    mail = None  # whose link led here

    def __init__(self, url, response, version):
        self.url, self.status, self.route = url, response.status_code, route_of(url)
        self.version = version  # of the village, when it was drawn
        self.is_html = "html" in response.get("Content-Type", "") and bool(response.content.strip())
        self.root = lxml.html.document_fromstring(response.text if self.is_html else "<p></p>")
        for element in self.find(" | ".join(_HIDDEN_BY_STYLE)):
            element.set("hidden", "")

    def find(self, path):
        return self.root.xpath(path)

    def texts(self, css_class):
        """Of the elements in sight that have that class."""
        found = (each for each in self.root.find_class(css_class) if not each.xpath(_OUT_OF_REACH))
        return [text for text in map(words_of, found) if text]

    @property
    def named(self):
        """What its address names, such as a `match_id`."""
        return {} if self.route == "no route" else resolve(urlsplit(self.url).path).kwargs

    @cached_property
    def refusals(self):
        return self.texts("error")

    @cached_property
    def corrections(self):
        """What a form says is wrong with what was typed."""
        return self.texts("errorlist") + self.texts("errornote") + self.texts("chat-problem")

    @cached_property
    def shared_links(self):
        return self.find(f"//input[@readonly][starts-with(@value, '{ADDRESS}')]/@value")

    @cached_property
    def offers(self):
        in_reach = (each for each in self.find(_PRESSABLE) if self._is_in_reach(each))
        offers = filter(None, map(self._offer, in_reach))
        return [each for each in offers if _is_on_the_site(each.url)]

    def offering(self, *kinds):
        return [offer for offer in self.offers if offer.kind in kinds]

    def _is_in_reach(self, element):
        if element.xpath(_OUT_OF_REACH):
            # A poll is sent whether or not its element shows.
            return "every" in element.get("hx-trigger", "")
        for dialog in element.xpath("ancestor::dialog/@id"):
            openers = self.find(f"//*[@data-opens='{dialog}']")
            return any(not opener.xpath(_OUT_OF_REACH) for opener in openers)
        return True

    def _offer(self, element):
        move = element.get("data-move") or element.get("data-pick") or ""
        if move.startswith("{"):
            return Offer(MOVE, self.url, element, move=json.loads(move))
        if element.tag == "a":
            href = element.get("href")
            return None if href.startswith("#") else Offer("GET", self._absolute(href), element)
        form = self._form_of(element)
        if form is not None and form.get("id") == "rush":
            return None  # its script sends the answers, as `episodes.alone.rush` does
        for sender in (element, form):
            for method in ("POST", "GET"):
                if sender is not None and (url := sender.get(f"hx-{method.lower()}")):
                    return Offer(method, self._absolute(url), element, form, by_htmx=True)
        if form is None or element.get("type") == "button" or form.method == "DIALOG":
            return None
        url = element.get("formaction") or form.get("action") or ""
        return Offer(form.method, self._absolute(url), element, form)

    def _form_of(self, element):
        if name := element.get("form"):
            return self.root.get_element_by_id(name, None)
        return next(element.iterancestors("form"), None)

    def _absolute(self, url):
        return urldefrag(urljoin(self.url, url)).url


def _is_on_the_site(url):
    return url.startswith(f"{ADDRESS}/") and not url.startswith(f"{ADDRESS}/static/")
