"""Every admin route against every role, in the letters of `test_pages`."""

from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.urls import reverse

from accounts.models import SiteSettings
from games.models import Action, AuditEntry, Match, Report
from games.moderation import audit, reports
from tests.roles.village import Village, route_names
from tests.tables import user

OTHERS = "L L L L L L B"  # nobody else gets in

# What a moderator gets.
# fmt: off
PAGES = ("changelist", "change", "history", "add", "delete")
MODELS = {
    "games_report":         "S S S F F",
    "games_player":         "S S S F F",
    "games_chatmessage":    "S S S F F",
    "games_match":          "S S S F F",
    "games_matchevent":     "S S S F F",
    "games_auditentry":     "S S S F F",
    "games_tournament":     "S S S F F",
    "games_entry":          "S S S F F",
    "games_correction":     "S S S F F",
    "games_realtable":      "S S S F F",
    "games_club":           "S S S F F",
    "games_member":         "S S S F F",
    "games_season":         "S S S F F",
    "games_seat":           "F F F F F",
    "accounts_user":        "F F F F F",
    "account_emailaddress": "F F F F F",
    "auth_group":           "F F F F F",
    "accounts_sitesettings": "- F F F F",
}
# fmt: on
WARNING = {"actions": "warn", "reason": "Rudeness", "seen": 0}
ABORT = WARNING | {"actions": "abort"}


def lines(village):
    """Each route's name, with the outcomes, its arguments and any data to post."""
    reports.report_message(user("Bo"), village.line, category="spam", note="")
    audit.record(user("Gus"), Action.WARN, village.outsider)
    rows = {
        "games_report": Report.objects.get(),
        "games_player": village.host,
        "games_chatmessage": village.line,
        "games_match": village.playing,
        "games_matchevent": village.playing.events.first(),
        "games_auditentry": AuditEntry.objects.get(),
        "games_tournament": village.night,
        "games_entry": village.night.entries.first(),
        "games_correction": village.night.corrections.create(
            match=village.over,
            at_own_table=False,
            before=[],
            after=[],
            created_at=village.night.created_at,
        ),
        "games_realtable": village.real_table,
        "games_club": village.club,
        "games_member": village.club.members.first(),
        "games_season": village.club.seasons.first(),
        "games_seat": village.playing.seats.first(),
        "accounts_user": village.host,
        "account_emailaddress": village.host.emailaddress_set.create(email="ada@village.example"),
        "auth_group": Group.objects.get(),
        "accounts_sitesettings": SiteSettings(),
    }
    village.remember()
    ada, match = [village.host.pk], [village.playing.pk]
    found = {
        "index": ("S", [], None),
        "app_list": ("S", ["games"], None),
        "checklist": ("F", [], None),
        "jsi18n": ("S", [], None),
        "password_change": ("-", [], None),
        "password_change_done": ("S", [], None),
        "autocomplete": ("F", [], None),
        "view_on_site": ("-", [ContentType.objects.get_for_model(Match).pk, *match], None),
        "auth_user_password_change": ("F", ada, None),
        "backups": ("F", [], None),
        "download_backup": ("F", [], {}),
        "games_player_reset_link": ("F", ada, None),
        "games_player_decide": ("C", ada, WARNING),
        "games_report_decide": ("C", [rows["games_report"].pk], WARNING),
        "games_chatmessage_decide": ("C", [village.line.pk], WARNING),
        "games_match_decide": ("C", match, ABORT),
    }
    for model, letters in MODELS.items():
        for page, letter in zip(PAGES, letters.split(), strict=True):
            arguments = [] if page in ("changelist", "add") else [rows[model].pk]
            found[f"{model}_{page}"] = (letter, arguments, None)
    found = {name: (f"{OTHERS} {letter} R", *rest) for name, (letter, *rest) in found.items()}
    return found | {
        "login": ("S S S S S S B - S", [], None),
        "logout": ("- - - - - - B - R", [], {}),
    }


def test_every_route_has_a_line_and_each_role_gets_what_it_says(db, clock):
    village = Village(Match.Visibility.PUBLIC)
    expected = lines(village)
    # Django's own two: a redirect to `change`, and a catch-all that hides which pages exist.
    unnamed = {"admin:<path:object_id>/", "admin:(?P<url>.*)$"}
    routes = {name for name in route_names() if name.startswith("admin:")}
    assert routes - unnamed == {f"admin:{name}" for name in expected}
    assert {
        name: village.outcomes(reverse(f"admin:{name}", args=arguments), data)
        for name, (_, arguments, data) in expected.items()
    } == {name: letters for name, (letters, *_) in expected.items()}
