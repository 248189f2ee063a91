"""A club's nights: whose entries they hold, who runs them, and what their series keeps."""

import pytest

from games.models import Member

from .founding import founded
from .nights import played

pytestmark = pytest.mark.django_db


def test_each_entry_is_tied_to_a_member_and_a_stranger_becomes_a_visitor(clock):
    club = founded("Bo", "Cy", joining="open")
    night = played(club, clock, "Ada", "Bo", "Cy", "Di")
    ranked = night.entries.exclude(rank=None)
    assert {entry.member.name: entry.member.status for entry in ranked} == {
        **dict.fromkeys(["Ada", "Bo", "Cy"], Member.Status.IN),
        "Di": Member.Status.VISITOR,
    }
