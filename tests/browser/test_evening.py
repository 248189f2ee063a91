"""An evening on which everything goes wrong, and the organiser puts it right from her phone.

The server is a process of its own, so that it can be killed, and so the clock is the real one.
Nothing here races it: a turn lasts two minutes, and the next round is held until she starts it.
"""

import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.db import connection
from playwright.sync_api import expect

from games.engine import commands as c
from games.models import MatchEvent, Placing
from games.tournaments import entering
from tests.browser.players import PHONE, Player
from tests.browser.slow_line import slow_line
from tests.commands.servers import Server
from tests.live_site import eventually
from tests.positions import JUNK, NEARLY
from tests.processes import free_port
from tests.tables import user
from tests.tournaments.evenings import SPARE, announced, in_play, names_at
from tests.tournaments.recount import recount

ROUND_TRIP_MS, JITTER_MS = 200, 50
PATIENCE_MS = 60_000
NO_SERVER = re.compile(r"WebSocket connection|net::|\[object Event\]")  # The last is htmx's.
ROWS = "rows => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"


class Venue:
    """A laptop that serves the test's own database, and the devices on its slow Wi-Fi."""

    def __init__(self, stack, chromium, folder, secret_key):
        self._stack, self._chromium, self._folder = stack, chromium, folder
        self._settings = {"port": free_port(), "SECRET_KEY": secret_key, "FRENETIC_BACKUPS": 0}
        (data := folder / "village data").mkdir()
        (data / "frenetic.sqlite3").symlink_to(Path(connection.settings_dict["NAME"]))
        self.servers, self.devices = [], []
        self.url = stack.enter_context(slow_line(self.switch_on(), ROUND_TRIP_MS, JITTER_MS))

    def switch_on(self):
        self.servers.append(self._stack.enter_context(Server(self._folder, **self._settings)))
        return self.servers[-1]

    def opens(self, path, account=None, size=PHONE):
        device = Player(self._chromium, self.url, account, size)
        self._stack.callback(device.context.close)
        self.devices.append(device)
        device.page.set_default_timeout(PATIENCE_MS)
        device.page.goto(path, wait_until="commit")  # The next one need not wait for this one.
        return device


@pytest.fixture
def venue(transactional_db, chromium, tmp_path, settings):
    expect.set_options(timeout=PATIENCE_MS)
    with ExitStack() as stack:
        stack.callback(expect.set_options, timeout=15_000)
        yield (venue := Venue(stack, chromium, tmp_path, settings.SECRET_KEY))
        assert not [server for server in venue.servers if "Traceback" in server.output]
    errors = [error for device in venue.devices for error in device.errors]
    assert [error for error in errors if not NO_SERVER.search(error)] == []


def table_of(night, name):
    return next(table for table in in_play(night) if name in names_at(table))


def deal_a_win(table, name):
    """It is their turn, and the next card makes their army."""
    seat, hands = names_at(table).index(name), [*JUNK[1:], SPARE]
    hands.insert(seat, NEARLY)
    table.arrange(*hands, top="B6", turn_of=seat)
    return seat


def finish_the_others(night, but):
    for table in in_play(night):
        if table.id != but.id:
            table.play(deal_a_win(table, min(names_at(table))), c.Draw(), c.Declare())


def at_a_table(*devices):
    for device in devices:
        expect(device["#table[data-live]"]).to_be_visible()


def reopen(device, path):
    """In a new tab, since a finished table may leave for the tournament's page at any moment."""
    device.page.close()
    device.page = device.new_tab()
    device.page.set_default_timeout(PATIENCE_MS)
    device.page.goto(path)


def unfold(console, night, name):
    entry = night.entries.get(user__username=name).pk
    console.connected()[f"#entry-{entry}"].click()
    return console[f"#player-{entry}"]


@pytest.mark.timeout(600)  # It takes about a minute, and a busy machine can multiply that.
@pytest.mark.extra
def test_an_evening_gone_wrong(venue):
    night = announced(5, options={"turn_seconds": 120}, has_final=False)
    page, console = night.get_absolute_url(), f"{night.get_absolute_url()}organise/"
    for name in ("Ada", "Bo"):
        entering.enter(night.id, user(name))
    ada, bo = venue.opens(console, user("Ada")), venue.opens(page, user("Bo"))
    pip = venue.opens(page)
    pip.page.get_by_label("Name").fill("Pip")
    pip.press("Enter the tournament")
    expect(pip.connected()["#checked-in"]).to_be_visible()

    # The organiser plays.
    ada.connected().press("Start the round now")
    at_a_table(ada, bo, pip)
    hers = table_of(night, "Ada")
    deal_a_win(hers, "Ada")
    ada.act("draw")
    expect(ada[".action.declare"]).to_be_visible()

    # Pip's phone dies, so she stops the tables in the middle of her own turn.
    pip.context.close()
    new_phone = venue.opens(page)
    ada.press("Menu"), ada.press("Organise", "link")
    ada.connected()["#stop-clocks"].click()
    expect(bo["#stop"]).to_contain_text("has stopped the clocks", use_inner_text=True)
    expect(ada["#troubles"]).to_contain_text("Pip")
    ada.connected()["#pause"].click()
    expect(ada["#pause"]).to_have_attribute("value", "resume")
    clock_shown, moves_made = bo["#clock"].inner_text(), [t.state.step for t in in_play(night)]

    # Another phone takes Pip's place.
    unfold(ada, night, "Pip").get_by_role("button", name="Move to another phone").click()
    new_phone.page.goto(ada["#address"].input_value())
    new_phone.press("Move to this phone")
    ada.press("Back to organising", "link")
    at_a_table(new_phone)
    pips = table_of(night, "Pip")
    assert sorted(new_phone.hand()) == sorted(
        card.value for card in pips.view(names_at(pips).index("Pip")).hand
    )

    # The laptop loses power.
    ada.connected()
    venue.servers[-1].kill()
    expect(bo["#connection"]).to_be_visible()
    venue.switch_on()
    at_a_table(bo, new_phone)
    for device in (bo, new_phone):
        expect(device["#stop"]).to_contain_text("has stopped the clocks", use_inner_text=True)
    assert bo["#clock"].inner_text() == clock_shown
    assert [table.state.step for table in in_play(night)] == moves_made

    # She removes the wrong player, and lets him back.
    row = unfold(ada, night, "Bo")
    row.get_by_text("Remove", exact=True).click(), ada.press("Yes, remove")
    expect(bo["#main"]).to_have_text("Standings")
    expect(row).to_contain_text("Let back in")
    unfold(ada, night, "Bo").get_by_role("button", name="Let back in").click()
    bo.act("return")
    expect(bo["#main"]).to_have_text("Waiting for the organiser…")

    # The clocks start, and she finishes the turn that she began.
    expect(row).not_to_contain_text("Let back in")
    ada.connected()["#start-clocks"].click()
    ada.act("declare")
    finish_the_others(night, but=hers)
    eventually(lambda: night.rounds.get().closed, PATIENCE_MS / 1000)

    # She gives her win to a rival, and the second round finds all three wherever they are.
    rival = max(set(names_at(hers)) - {"Ada"})
    reopen(ada, f"{page}results/{hers.id}/")
    for name in names_at(hers):
        ada.page.get_by_label(name).select_option({rival: "1", "Ada": "2"}.get(name, "3"))
    ada.page.get_by_label("Reason").fill("I saw a card")
    ada.press("Correct the result")
    expect(ada["#corrections"]).to_contain_text("I saw a card")
    ada.page.goto(console)
    ada.connected().press("Start the round now")
    eventually(lambda: in_play(night), PATIENCE_MS / 1000)
    for name, device in {"Ada": ada, "Bo": bo, "Pip": new_phone}.items():
        expect(device.page).to_have_url(re.compile(table_of(night, name).id))
    at_a_table(ada, bo, new_phone)
    deal_a_win(pips := table_of(night, "Pip"), "Pip")
    new_phone.act("draw"), new_phone.act("declare")
    finish_the_others(night, but=pips)

    eventually(lambda: night.entries.exclude(rank=None).exists(), PATIENCE_MS / 1000)
    reopen(new_phone, page)
    rows = new_phone["#ranking tbody tr"].evaluate_all(ROWS)
    shown = {name: (int(rank), float(points), int(wins)) for rank, name, points, wins in rows}
    names = dict(night.entries.values_list("pk", "user__username"))
    counted = {names[pk]: (r, round(p, 1), w) for pk, (r, p, w) in recount(night).items()}
    assert shown == counted and len(shown) == 8
    # Nobody lost a turn or a round to any of it, and the correction counts.
    assert not MatchEvent.objects.filter(type="timed_out").exists()
    assert [each.outcome for each in Placing.objects.all()] == ["played"] * 16
    assert min(shown["Pip"][1], shown[rival][1]) >= 100
