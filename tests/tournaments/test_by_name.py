"""People whom an organiser enters by name."""

from datetime import timedelta

import pytest

from accounts.models import Block
from games.models import RealTable
from games.models.series import EVERY_TABLE
from games.tournaments import (
    amending,
    by_name,
    entering,
    organising,
    real_tables,
    running,
    series,
)
from tests.clubs.founding import founded
from tests.clubs.nights import planned
from tests.tables import refusal, sanction, user
from tests.tournaments.evenings import (
    announced,
    seen,
)
from tests.tournaments.forms import as_, made

pytestmark = pytest.mark.usefixtures("db", "clock")


def verdicts(night, *names):
    return [each.verdict for each in by_name.add(night.id, names)]


def test_a_typed_name_passes_for_nobody_else():
    night = announced(1)
    user("Gus", is_staff=True)
    names = ("Ana", "ANA", "\u0410na", "Ana R", "player 0", "Gus", "Admin", "a\u200bb", "x" * 41)
    assert verdicts(night, *names) == [
        *("new", "twice", "alike", "new", "here", "reserved", "reserved", "no_name", "too_long")
    ]
    assert verdicts(night, "ana") == ["here"]
    assert refusal(by_name.add, night.id, [f"Name {n}" for n in range(198)]) == "tournament_full"
    assert [each.label for each in seen(night).entered] == ["Player 0", "Ana\xa0✎", "Ana R\xa0✎"]


def test_a_name_is_the_same_member_each_week_and_a_member_may_come_with_no_phone():
    club = founded("Bo", "Cy", "Di")
    Block.objects.create(blocker=user("Cy"), blocked=user("Ada"))
    sanction("Di", "ban")
    first, second = planned(club), planned(club)
    assert verdicts(first, "O’Neill", "Slip") == ["new", "new"]
    by_name.sit_out(first.id, first.entries.get(typed_name="Slip").pk)
    assert verdicts(second, "o'neill", "bo", "Cy", "Di") == [
        *("regular", "account", "shut_out", "shut_out")
    ]
    assert club.members.get(user=None).entries.count() == 2
    assert second.entries.get(no_phone=True).member == club.members.get(user=user("Bo"))
    entering.enter(second.id, user("Bo"))
    assert not second.entries.filter(no_phone=True).exists()


def test_a_pasted_list_is_shown_before_it_is_added_and_outlasts_an_edit():
    night = announced(0)
    path, ada = f"{night.get_absolute_url()}names/", as_(user("Ada"))
    rows = "".join(f"Name {n}\tname{n}@village.example\tpaid\r\n" for n in range(200))
    assert ada.post(path, {"names": rows}).context["count"] == 200
    shown = ada.post(path, {"names": "1. Ana ✅\n2. Bo\n3. ana"})
    assert (shown.context["understood"], night.entries.count()) == ("Ana\nBo\nana", 0)
    for _ in range(2):
        ada.post(path, {"names": "Ana\nBo\nRuiz, Ana", "checked": "on"})
    ada.post(path, {"names": "Cy"})
    amending.edit(night, type(night)(**night.plan | {"round_count": 3}), user("Ada"))
    organising.start_round(night.id, 1), running.run(night.id)
    seated = {seat.entry.name for seat in real_tables.seats_of(RealTable.objects.get())}
    assert seated == {"Ana", "Bo", "Ruiz, Ana", "Cy"}


def test_later_weeks_keep_real_cards(clock):
    start = f"{clock.now + timedelta(days=1):%Y-%m-%dT%H:%M}"
    night = made(real_table_count=str(EVERY_TABLE), weekly="on", starts_at=start)
    organising.end(night.id), running.run(night.id)
    assert series.latest(night.series).number == 2
    assert series.latest(night.series).is_all_real
