"""Keyboards and screen readers."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.engine import commands as c
from games.history import sharing
from games.matches.settlement import settle
from games.people import chat
from games.rooms import one_press
from games.solo import rush
from tests.browser.axe import axe_faults
from tests.browser.players import DESKTOP, PHONE
from tests.browser.playing import play_out
from tests.history.played import played_table
from tests.positions import JUNK, NEARLY, attack, discard
from tests.tables import owner_chooses, sanction, start_table, table_with, user
from tests.tournaments.evenings import announced, in_play, started, win


class Typist:
    """Plays with Tab, Space and Enter alone."""

    def __init__(self, player):
        self.player, self.keys = player, player.page.keyboard

    def sees(self, table):
        self.player.sees(table)
        return self

    def press(self, selector, key="Enter"):
        target = self.player[selector].first
        expect(target).not_to_have_attribute("data-settling", "")
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return self.keys.press(key)
            self.keys.press("Tab")
        raise AssertionError(f"Tab never reached {selector}")

    def make(self, move, names):
        if card := getattr(move, "card", None):
            self.press(f"#hand button:has([data-card={card}])")
        if isinstance(move, c.Attack):
            if move.gift:
                self.press("dialog[open] [name=gift]", "Space")
            self.press(f"dialog[open] .victims button:has-text('{names[move.victim]}')")
        elif isinstance(move, c.Discard) and move.card.is_attack:
            self.press("dialog[open] .buttons [data-move]")
        else:
            self.press(".action.guar" if isinstance(move, c.Claim) else f".action.{move.type}")


@pytest.mark.extra
def test_a_match_by_keyboard_alone(visitor, clock):
    table = start_table(1, bots=2, victory="lowest_score", victory_figure=2)
    ada = visitor(table.user(0), size=DESKTOP, reduced_motion="reduce").sit_at(table)
    play_out(table, clock, {0: Typist(ada)})
    expect(ada["#result h2"]).to_contain_text("the match!")
    made = {order["type"] for order in ada.orders()}
    assert made >= {"draw", "discard", "claim", "pass", "attack", "ready"}


def test_shortcuts_play_and_focus_survives_updates(visitor):
    table = table_with(NEARLY, JUNK[1], top="B9")
    ada = visitor(table.user(0), size=DESKTOP).sit_at(table)
    ada.page.keyboard.press("d")
    expect(ada["#hand button"]).to_have_count(6)
    expect(ada["#side"]).to_be_focused()
    ada.page.keyboard.press("5")
    ada.page.keyboard.press("d")
    expect(ada["#offer [data-card=H11]"]).to_be_visible()
    expect(ada["#main"]).to_be_focused()


@pytest.mark.parametrize("key", ["g", "Enter"])
def test_holding_or_mashing_the_claim_key_gains_nothing(visitor, clock, key):
    table = table_with(*JUNK, top="B6").play(0, c.Draw())
    cy = visitor(table.user(2), size=DESKTOP).sit_at(table)
    cy["#main"].focus()
    cy.page.keyboard.down(key)
    expect(cy["#notice"]).to_contain_text("False start")
    cy.sees(table.play(0, discard("B6")))
    clock.advance(200)
    for _ in range(5):
        cy.page.keyboard.down(key)  # the key repeats
    assert len(cy.orders()) == 1
    cy.page.keyboard.up(key)
    cy.page.keyboard.press(key)
    expect(cy["#notice"]).to_contain_text("locked out")
    assert table.referee.timing.window.answers == {}
    clock.advance(900)
    cy.page.keyboard.press(key)
    expect(cy["#hand [data-card=B6]"]).to_be_visible()


def test_cards_are_named_and_moves_announced(visitor):
    table = table_with(*JUNK[:2], top="SKULL B2 B3 B4 B5 B6")
    bo = visitor(table.user(1)).sit_at(table)
    expect(
        bo.page.get_by_role("group", name="Your hand").get_by_role("button").first
    ).to_have_accessible_name("Dwarf 1")
    table.play(0, c.Draw(), attack("SKULL", 1))
    expect(bo.page.get_by_role("log").locator("p")).to_contain_text(
        [
            "Ada draws a card.",
            "Ada attacks Bo with Skull.",
            "Bo loses Dwarf 1",
            "Bo draws Barbarian 2",
        ]
    )
    expect(bo["[aria-live] #status"]).to_have_text("Your turn: draw a card.")


@pytest.mark.parametrize(("scheme", "size"), [("light", PHONE), ("dark", DESKTOP)])
def test_no_serious_axe_finding_at_the_table(visitor, clock, scheme, size):
    looks = {"color_scheme": scheme, "size": size, "reduced_motion": "reduce"}
    findings = []

    def audit(player):
        findings.extend((player.page.url, fault) for fault in axe_faults(player.page))

    table = table_with(
        NEARLY, *JUNK[1:], top="B9 SWAP_CARD B6", turn_of=2, victory="race_to", victory_figure=50
    )
    ada = visitor(user("Ada"), **looks)
    ada.sit_at(table)
    audit(ada.sees(table.play(2, c.Draw(), discard("B9"))))
    audit(ada.sees(table.run_out_the_clock(clock).play(0, c.Draw())))
    ada.pick("SWAP_CARD")
    audit(ada)
    ada.press("Cancel")
    ada.page.keyboard.press("l")
    audit(ada)
    ada.press("Menu")
    audit(ada)
    ada.press("Close")
    chat.say(table.match, user("Bo"), phrase="hello")
    if size == PHONE:
        ada.press("Chat")
    expect(ada["#chat-lines li"]).to_be_visible()
    audit(ada)
    table.play(0, discard("SWAP_CARD")).run_out_the_clock(clock).play(1, c.Draw(), discard("B6"))
    clock.advance(400)
    table.play(0, c.Claim(declare=True)).run_out_the_clock(clock)
    audit(ada.sees(table))
    settle(table.id)
    ada.page.goto("/learn/")
    ada["#to-guided"].click()
    audit(ada.connected())
    assert findings == []


@pytest.mark.parametrize(("scheme", "size"), [("light", PHONE), ("dark", DESKTOP)])
def test_nor_on_the_pages_for_guests_outsiders_and_staff(visitor, scheme, size):
    owner_chooses(announcement_en="Pizza!", announcement_number=1, contact="us@club.example")
    over, mute = played_table().match, sanction("Root", "mute")
    shared = sharing.share(over, user("Ada")).get_absolute_url()
    User.objects.filter(username="Ada").update(is_guest=True)
    own_room = one_press.with_friends(user("Ada")).get_absolute_url()
    User.objects.filter(username="Root").update(is_staff=True, is_superuser=True)
    visits = {
        None: ["/privacy/", shared],
        "Ada": ["/", own_room, "/accounts/keep/", "/accounts/login/", f"/matches/{over.id}/"],
        "Root": [f"/standing/{mute.pk}/appeal/", "/accounts/two-factor/on/", "/admin/"],
    }
    findings = []
    for name, paths in visits.items():
        page = visitor(name and user(name), color_scheme=scheme, size=size).page
        for path in paths:
            page.goto(path)
            part = ".oversight" if path == "/admin/" else "html"  # the rest is Django's
            findings += [(path, fault) for fault in axe_faults(page, part)]
    assert findings == []


def test_nor_in_a_rush_or_on_the_big_screen(visitor):
    rush.begin(user("Ada"))
    win(in_play(night := started())[0])
    screen = user("Ada").big_screens.create(tournament=night).get_absolute_url()
    page = visitor(user("Ada")).page
    for path in ("/rush/", screen):
        page.goto(path)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert axe_faults(page) == []


def test_a_tournament_is_entered_and_started_by_keyboard(visitor):
    ada = visitor(user("Ada"), size=DESKTOP)
    ada.page.goto(announced(3).get_absolute_url())
    Typist(ada.connected()).press("#enter")
    expect(ada["[data-live] #checked-in"]).to_be_visible()
    Typist(ada).press("#start")
    expect(ada["#table[data-live], #my-table"]).to_be_visible()


def test_the_admin_works_under_the_content_security_policy(visitor):
    table = table_with(*JUNK)
    staff = visitor(user("Root", is_staff=True, is_superuser=True), size=DESKTOP)
    for path in ("", "games/match/", f"games/match/{table.id}/change/", "games/matchevent/"):
        assert staff.page.goto(f"/admin/{path}").ok
    staff.page.goto(f"/admin/accounts/user/{table.user(0).pk}/change/")
    expect(staff[".selector"].first).to_be_visible()  # built by the admin's own scripts
