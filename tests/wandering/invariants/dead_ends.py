"""No link or button is a dead end for the person to whom it is offered.

A page that is up to date offers only what works. One that has gone stale may be refused, politely.
"""

import re

from django.conf import settings
from django.db.models import Q
from django.utils import translation

from accounts.models import Block
from games.matches.refusals import RoomRefusal
from games.models import Seat
from games.wording.refusals import reason

from ..pages import words_of
from .registry import Fault, of_every_press, of_every_step

# A page cannot know these beforehand, or it would have to count everything that everyone does.
_LIMITS = (RoomRefusal.TOO_OFTEN, RoomRefusal.TOO_MANY_TABLES, RoomRefusal.TOO_MANY_SEATS)
# The Guar! button is always there, and pressing it at the wrong moment is part of the game.
_LOST_RACES = ("false_start", "locked_out", "too_late")
_DOORS = {
    "guest": "keep_account",
    "barred guest": "account_status",
    "barred player": "account_status",
}
# For these, that is the right place to end up.
_LEAD_TO_A_DOOR = (
    "GET account_signup",
    "POST enter_code",
    "GET front",
    "GET lobby",
    "POST set_language",
    "POST appeal",
    "POST account_logout",  # which brings back the browser's guest, who may be barred too
)
_PROMISES_A_SEAT = re.compile(r"take (your|my) seat|^Join$", re.IGNORECASE)


def _where(step):
    return f"{step.kind}, offered by {step.page.route},"


@of_every_press
def no_offer_leads_to_an_error_page(walk, step):
    if step.fresh and step.answer and 400 <= step.answer.status < 500:
        yield Fault(f"{_where(step)} ends in a {step.answer.status} at {step.answer.route}")


@of_every_press
def no_offer_is_refused(walk, step):
    # The admin's own login page tells someone who is not staff so, and offers another log-in.
    if not step.fresh or step.page.route == "admin:login":
        return
    if step.refused_move and step.refused_move not in _LOST_RACES:
        yield Fault(f"{_where(step)} is refused as {step.refused_move}")
    typed = step.filling and step.filling.is_open_ended
    logged_in = step.user is None and step.person in walk.village.users
    if step.answer and (logged_in or not typed) and not step.had_unread_messages:
        for refusal in step.answer.refusals + ([] if typed else step.answer.corrections):
            if refusal not in _in_every_language(_LIMITS) and not _hides_a_block(walk, step):
                yield Fault(f"{_where(step)} is refused", refusal)


@of_every_press
def no_offer_is_for_somebody_else(walk, step):
    """Asking a visitor to log in is a way on. Nobody else should be sent to a door."""
    door = _DOORS.get(step.role)
    if step.fresh and door in step.routes[1:] and step.kind not in _LEAD_TO_A_DOOR:
        yield Fault(f"{_where(step)} only sends them to {door}")


@of_every_press
def no_press_goes_round_in_circles(walk, step):
    if step.answer and step.answer.status in (301, 302, 303, 307):
        yield Fault(f"{step.kind} redirects a {step.role} without end", " → ".join(step.routes))


@of_every_press
def a_refusal_shows_a_way_on(walk, step):
    """However old the page was. htmx shows no error page, so it leaves them where they were."""
    answer = step.answer
    if answer and 400 <= answer.status < 500 and not answer.is_fragment and not answer.offers:
        yield Fault(f"{step.kind} ends in a bare {answer.status}, with nothing to press")


@of_every_step
def a_promised_seat_is_given(walk, step):
    if not (step.fresh and step.offer.method == "POST" and step.answer):
        return
    headings = step.offer.element.xpath("ancestor::form/preceding-sibling::h2")
    promised = any(map(_PROMISES_A_SEAT.search, [step.offer.label, *map(words_of, headings)]))
    # Signing up with a banned account's own name and password may be taken for a second tap.
    excused = step.answer.status == 429 or step.answer.route == "account_status"
    if promised and not (step.answer.corrections or excused):
        user, match_id = walk.village.users.get(step.person), step.answer.named.get("match_id")
        seated = user and Seat.objects.filter(user=user, match=match_id).exists()
        if not (seated or _hides_a_block(walk, step)):
            yield Fault(f"{_where(step)} promises a seat and gives none")


def _hides_a_block(walk, step):
    """Nobody is told that they are blocked, so to them a table is offered and then looks closed."""
    own = walk.accounts_used.get(step.person, ())
    sent_away = step.routes[-2:] == ["gone", "lobby"]
    return sent_away and Block.objects.filter(Q(blocked__in=own) | Q(blocker__in=own)).exists()


def _in_every_language(codes):
    texts = set()
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            texts |= {reason(code) for code in codes}
    return texts
