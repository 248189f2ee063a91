"""One thing that happened on a walk, as the invariants see it and as the story tells it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from .pages import ADDRESS, Offer, Page, route_of


@dataclass
class Step:
    at: datetime
    waited: timedelta = timedelta()
    site_was_down: bool = False
    # These are for a press.
    person: Any = None
    user: Any = None  # who they were before it, or None for a visitor
    role: str = ""
    offer: Offer | None = None
    page: Page | None = (
        None  # that made the offer. None for an address that they typed or were sent
    )
    fresh: bool = False  # nothing had changed since the offer was made
    is_a_trial: bool = False  # of a link, which is then undone
    had_unread_messages: bool = False  # from an earlier press, which the answer may show
    mail: Any = None  # that brought the link, or the link to the page
    filling: Any = None
    trail: list[tuple[str, int]] = field(default_factory=list)  # each address, and its status
    answer: Page | None = None
    refused_move: str | None = None
    before: dict = field(default_factory=dict)  # each fact, by the function that finds it
    after: dict = field(default_factory=dict)

    @property
    def kind(self):
        return self.offer.kind if self.offer else ""

    @property
    def only_looked(self):
        return self.offer is not None and self.offer.method == "GET"

    @property
    def routes(self):
        return [route_of(url) for url, _ in self.trail]

    def __str__(self):
        when = f"{self.at:%d %b %H:%M:%S}"
        if self.person is None:
            what = "The site is down" if self.site_was_down else "Time passes"
            return f"{when}  {what}: {self.waited}"
        other_name = self.user and self.user.username != self.person.name
        who = f"{self.person} ({self.role}{f' {self.user.username}' if other_name else ''})"
        return f"{when}  {who} {self._deed()}{self._outcome()}"

    def _deed(self):
        if self.page is None:
            return f"opens {_short(self.offer.url)}{' from a mail' if self.mail else ''}"
        changed = sorted(self.filling.changed) if self.filling else ()
        typed = ", ".join(f"{name}={'+'.join(self.filling.data[name])[:30]!r}" for name in changed)
        return (
            f"{'tries' if self.is_a_trial else 'presses'} “{self.offer.label}” [{self.kind}]"
            f" on {'' if self.fresh else 'an old '}{_short(self.page.url)}"
            f"{f' with {typed}' if typed else ''}"
        )

    def _outcome(self):
        if self.refused_move:
            return f" → refused: {self.refused_move}"
        if self.answer is None:
            return ""
        moved = len(self.trail) > 1
        said = "".join(f" “{text}”" for text in self.answer.refusals + self.answer.corrections)
        status = "" if self.answer.status < 400 else f" {self.answer.status}"
        outcome = f"{f' {_short(self.answer.url)}' if moved else ''}{status}{said}"
        return f" →{outcome}" if outcome else ""


def _short(url):
    return url.removeprefix(ADDRESS)[:70]
