"""Moderators and the owner, in the admin."""

from django.urls import reverse

from games.models import Report
from tests.upkeep.nights import back_up

from ..habits import STAFF, follow, from_the_lobby, press_anything, somebody
from .registry import episode


def _open_the_admin(walk, person):
    walk.open(person, reverse("admin:index"))
    follow(walk, person, "POST mfa_reauthenticate", chosen={})


def _open_a_list(walk, person, *models):
    _open_the_admin(walk, person)
    return follow(walk, person, f"GET admin:{walk.dice.choice(models)}_changelist")


@episode(weight=2)
def roam_the_admin(walk):
    if person := somebody(walk, *STAFF):
        _open_the_admin(walk, person)
        for _ in range(8):
            press_anything(walk, person, where="ancestor::*[@id='content']")


@episode(weight=3)
def judge(walk):
    """Open a case, and decide something."""
    person = somebody(walk, *STAFF)
    models = ("games_player", "games_player", "games_report", "games_match", "games_chatmessage")
    if Report.objects.filter(status=Report.Status.OPEN).exists() and walk.dice.random() < 0.6:
        models = ("games_report",)
    if person and _open_a_list(walk, person, *models):
        case = person.page.route.replace("_changelist", "_change")
        if follow(walk, person, f"GET {case}"):
            for _ in range(2):
                follow(walk, person, f"POST {case.replace('_change', '_decide')}", chosen={})


@episode(weight=1)
def edit_an_account(walk):
    """The owner ticks or unticks one of its boxes."""
    owner = somebody(walk, "owner")
    if owner and _open_a_list(walk, owner, "accounts_user"):
        box = walk.dice.choice(("is_active", "is_staff", "is_staff"))
        follow(walk, owner, "GET admin:accounts_user_change")
        ticked = owner.page.find(f"//input[@name='{box}'][@checked]")
        follow(walk, owner, "POST admin:accounts_user_change", chosen={box: [] if ticked else "on"})


@episode(weight=2)
def act_on_a_list(walk, models=("games_tournament", "games_entry")):
    person = somebody(walk, *STAFF)
    if person and _open_a_list(walk, person, *models):
        follow(walk, person, f"POST {person.page.route}", chosen={})


@episode(weight=1)
def change_the_site(walk):
    """In two tabs, as someone does who has forgotten the first."""
    if not (owner := somebody(walk, "owner")):
        return
    address, saving = (
        reverse("admin:accounts_sitesettings_changelist"),
        "POST admin:accounts_sitesettings_change",
    )
    first = walk.open(owner, address).answer
    walk.open(owner, address)
    choices = (
        {"sign_ups": "closed"},
        {"sign_ups": "code", "sign_up_code": "acorn"},
        {"guests": []},
    )
    follow(
        walk,
        owner,
        saving,
        chosen=walk.dice.choice((*choices, {"sign_ups": "open", "guests": "on"})),
    )
    if walk.dice.random() < 0.5 and (offers := first.offering(saving)):
        walk.press(owner, offers[0], first, chosen={"announcement_en": "Club night on Friday"})


@episode(weight=1)
def fetch_a_backup(walk):
    if owner := somebody(walk, "owner"):
        backup = back_up()
        _open_the_admin(walk, owner)
        follow(walk, owner, "GET admin:backups")
        for form in ("account_reauthenticate", "mfa_reauthenticate", "admin:download_backup"):
            follow(walk, owner, f"POST {form}", chosen={})
        backup.path.unlink()


@episode(weight=1)
def turn_on_two_factor(walk):
    person = somebody(walk, *STAFF)
    if person and from_the_lobby(walk, person, "GET settings", "GET mfa_index"):
        follow(walk, person, "GET mfa_activate_totp")
        follow(walk, person, "POST account_reauthenticate", chosen={})
        follow(walk, person, "POST mfa_activate_totp", chosen={})
        for _ in range(3):
            press_anything(walk, person, where="ancestor::main")
