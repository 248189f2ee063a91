"""What a page's socket would do for it. Real ones run in threads, and would never replay alike.

These call the same services as the consumers do. `tests/sockets/` tests the consumers themselves.
"""

import json
from datetime import timedelta
from uuid import uuid4

from games.engine import Refused
from games.matches import play
from games.models import Seat
from games.people import online
from games.referee.orders import parse_order
from games.rooms import attendance

from .people import is_barred

CHECK = timedelta(seconds=10)


def send_move(user, page, offer):
    """Returns the code of the refusal, if there is one."""
    match_id, frame = page.named["match_id"], page.find("//*[@id='frame']")[0]
    move = offer.move
    if offer.has("@data-with-gift"):
        gifts = offer.element.xpath("ancestor::dialog//input[@name='gift']/@value")
        move = move | {"gift": gifts[0]}
    moment = {"step": int(frame.get("data-step")), "token": frame.get("data-token")}
    seat = Seat.objects.filter(match=match_id, user=user).first()
    online.mark(user)
    try:
        order = parse_order(json.dumps({"id": uuid4().hex, "move": move, **moment}))
        play.submit(match_id, seat.position if seat else None, order)
    except Refused as refused:
        return refused.code
    return None


def would_open(user):
    return user is not None and not is_barred(user)


def keep_pages_open(village):
    for person in village.users:
        keep_page_open(village, person)


def keep_page_open(village, person):
    page, user = person.page, village.users.get(person)
    if not (page and page.find("//*[@ws-connect]") and would_open(user)):
        return
    online.mark(user)
    if page.find("//*[starts-with(@ws-connect, '/ws/rooms/')]"):
        seats = Seat.objects.filter(match=page.named["match_id"])
        seated = seats.count()
        attendance.attend(page.named["match_id"], user)
        village.version += seats.count() != seated  # it frees the seats of those who have gone
