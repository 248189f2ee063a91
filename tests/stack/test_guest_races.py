"""Moving a guest, while something else is writing on PostgreSQL."""

from functools import partial

import pytest

from accounts import guests
from accounts.models import User
from games.guests import endings, moving
from games.models import Seat
from games.rooms import waiting
from tests.guests.steps import seated_guest
from tests.stack.test_races import at_once
from tests.tables import Table, guest, open_table, user

pytestmark = [
    pytest.mark.stack,
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("clock"),
]


def test_two_taps_move_a_guest_once():
    match = open_table(1, seat_count=2)
    seated_guest(match)
    waiting.start(match.id, user("Ada"))
    tap = partial(moving.move, user("Pip"), user("Bo"))
    at_once(Seat, tap, tap)
    assert (Table(match.id).match.names, Table(match.id).state.people) == (["Ada", "Bo"], (0, 1))


def test_a_lapsed_name_goes_to_one_of_two_who_want_it():
    endings.close(guest("Pip"))
    at_once(User, *(partial(guests.make, ticket, "Pip", insist=False) for ticket in "ab"))
    assert (User.objects.filter(username="Pip", is_active=True).count(), User.objects.count()) == (
        1,
        3,
    )
