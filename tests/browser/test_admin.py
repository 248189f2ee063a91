"""The admin's lists and forms on a phone."""

from pathlib import Path

from django.contrib import admin
from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import SiteSettings
from games.models import Action
from games.models.series import EVERY_TABLE
from games.moderation import audit, staff
from games.tournaments import correcting
from tests.clubs.founding import founded
from tests.moderation.cases import logged, moderator, reported
from tests.seasons.ranks import season_of
from tests.tables import owner_chooses, user
from tests.tournaments.evenings import in_play, started, win

FAULTS = (Path(__file__).parent / "admin_list_faults.js").read_text()


def test_every_list_fits_and_its_rows_can_be_ticked(visitor):
    keeper, wide = user("Keeper", is_staff=True, is_superuser=True), "W" * 20
    email = f"{wide * 3}@club.example"
    user(wide, email=email).emailaddress_set.create(email=email)
    reported(), audit.record(keeper, Action.WARN, user(wide), wide * 9)
    [table] = in_play(started(4, title=wide * 2))
    win(table)
    correcting.correct(table.id, [1] * 4, keeper, wide * 9)
    season_of(founded(wide, name=wide * 2, about=wide * 9), name=wide * 2)
    started(4, title=wide * 2, real_table_count=EVERY_TABLE)
    owner = visitor(keeper)
    for model in admin.site._registry.keys() - {SiteSettings}:
        owner.page.goto(
            reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        )
        expect(owner["#result_list tbody tr"].first).to_be_visible()
        assert owner.page.evaluate(FAULTS) == [], model


def test_a_moderator_removes_a_player_and_ends_a_tournament_by_touch(visitor):
    started(4)
    warden = visitor(moderator(), has_touch=True)
    for model, action in (("entry", Action.REMOVE_ENTRY), ("tournament", Action.END_TOURNAMENT)):
        warden.page.goto(f"/admin/games/{model}/")
        warden[".action-select"].first.tap()
        warden["[name=action]"].select_option(action.value)
        warden.page.get_by_label("Reason").fill("Spam")
        warden.press("Go")
        expect(warden[".messagelist"]).to_contain_text("Done")
    assert logged() == ["remove_entry", "end_tournament"]


def test_a_row_is_ticked_in_other_engines_too(engine_visitor):
    started(4)
    warden = engine_visitor(moderator()).go("/admin/games/entry/")
    warden.press(".action-select")
    warden.finds("tr.selected .action-select:checked")


def test_what_a_browser_sends_back_unedited_undoes_nothing(visitor):
    keeper = user("Keeper", is_staff=True, is_superuser=True)
    owner = visitor(keeper)
    owner.page.goto("/admin/accounts/sitesettings/")
    owner_chooses(sign_ups="closed", guests=False, privacy_ko="우리 규칙")
    owner["#id_name"].fill("Orc Club")
    owner.press("Save")
    expect(owner[".messagelist"]).to_contain_text("Sign-ups, Allow guests, 한국어")
    stored = SiteSettings.objects.values_list("name", "sign_ups", "guests", "privacy_ko").get()
    assert stored == ("Orc Club", "closed", False, "우리 규칙")

    owner.page.goto(f"/admin/accounts/user/{moderator().pk}/change/")
    staff.stand_down(keeper, user("Warden"))
    owner.press("Save")
    expect(owner[".messagelist"]).to_contain_text("Staff status, Groups")
    assert not user("Warden").is_staff and not user("Warden").groups.exists()
