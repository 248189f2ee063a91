"""Score pads, whose script sends the lines. Some are right, and some cannot be."""

import json
from urllib.parse import urljoin

from django.urls import reverse
from lxml.html.builder import FORM, INPUT

from games.models import RealTable
from tests.scorepad.writing import END, VOID, army, left, texts, won

from ..habits import from_the_lobby, somebody
from ..pages import Offer
from .real_tables import night_with_real_cards
from .registry import episode

LINES = (won(0), won(1), army(1, "H3 D4 E5 O6 POTION"), army(0, "H1 H1 H1 H1 H2"), left(1), VOID)


def _send(walk, person, path, **fields):
    lines = texts([*walk.dice.choices(LINES, k=walk.dice.randrange(6)), END])
    page = person.page
    token = page.find("string(//input[@name='csrfmiddlewaretoken']/@value)")
    form = FORM(*(INPUT(type="hidden", name="line", value=line) for line in lines))
    sends = {"csrfmiddlewaretoken": token} | fields
    walk.press(person, Offer("POST", urljoin(page.url, path), form, form, sends=sends), page)


@episode(weight=1)
def keep_score(walk):
    person = somebody(walk)
    if person and from_the_lobby(walk, person, "GET scorepad") and person.page.route == "scorepad":
        offers = json.loads(person.page.find("string(//*[@id='pad-setup'])"))["offers"]
        offer = walk.dice.choice(walk.dice.choice(list(offers.values())))
        _send(walk, person, reverse("add_up_pad"), rules=json.dumps(offer["rules"]))
        walk.open(person, reverse("spare_pad"))


@episode(weight=1)
def send_in_a_pad(walk):
    """Two of its players, or a player and the organiser, may well disagree."""
    if not RealTable.objects.exists():
        night_with_real_cards(walk)
    people = {user.pk: person for person, user in walk.village.users.items()}
    table = RealTable.objects.order_by("created_at", "number").last()
    if not table:
        return
    night = table.round.tournament
    there = [*table.placings.order_by("position").values_list("entry__user", flat=True)]
    senders = [people[each] for each in (*there, night.organiser_id) if each in people]
    for person in walk.dice.choices(senders, k=2) if senders else ():
        path = reverse("table_pad", args=[night.id, table.id])
        walk.open(person, path)
        if person.page.route == "table_pad" and person.page.status == 200:
            _send(walk, person, path)
