"""Every route against every role. A new route fails here until it has a line.

S  the page is shown           L  sent to log in
C  something stored changes    B  sent to the page that explains a ban
-  nothing shown or changed    N  not found        F  forbidden
R  sent to register
"""

import pytest
from django.urls import reverse

from accounts.models import SiteSettings
from games.models import Match
from tests.positions import JUNK
from tests.roles.village import ROLES, TYPED, Village, route_names
from tests.tables import PASSWORD, owner_chooses

GET = None
OPTIONS = {"preset": "single", "seats": 5}
SEASON = {"name": "Long ago", "first_day": "2001-01-01", "last_day": "2001-03-01", "best": 5}
REPORT = {"category": "other"}

# The tables are private.
# Columns: visitor stranger spectator player host blocked suspended moderator guest
# fmt: off
AT_TABLES = [
    ("L N S S S N B N S", "table", "room", GET),
    ("L N S S S N B N S", "table", "playing", GET),
    ("L N S S S N B N S", "table", "over", GET),
    ("L N S S S N B N S", "result", "over", GET),
    ("L N S S S N B N S", "turn_log", "playing 1", GET),
    ("L N S S S N B N S", "record", "over", GET),
    ("L N N N N N B N N", "record", "playing", GET),
    ("L N S S S N B N S", "replay", "playing", GET),
    ("L N S S S N B N S", "review", "over", GET),
    ("L N N N N N B N N", "review", "playing", GET),
    ("L N - S S N B N -", "retry", "over", GET),
    ("L - - - - - B - -", "gone", "room", GET),
    ("L - C - - - B - C", "join", "room", {}),
    ("L - - - - - B - -", "join", "playing", {}),
    ("L - - C C - B - -", "leave", "room", {}),
    ("L - - C C - B - -", "boast", "room", {"ear_hair": 1}),
    ("L - - C C - B - -", "ready", "room", {"ready": ""}),
    ("L N - - S N B N R", "change_options", "room", GET),
    ("L N - - C N B N R", "change_options", "room", OPTIONS),
    ("L - - - C - B - -", "adjust", "room", {"seats": 8}),
    ("L - - - C - B - -", "add_bot", "room", {}),
    ("L - - - C - B - -", "change_bot", "room 3", {"level": 3}),
    ("L - - - C - B - -", "remove_bot", "room 3", {}),
    ("L - - - C - B - -", "kick", "room suspended", {}),
    ("L - - - C - B - -", "start", "room", {}),
    ("L N N C C N B N N", "bot_speed", "playing", {"value": "quick"}),
    ("L - - - C - B - -", "spectators", "playing", {}),
    ("L - - C C - B - R", "invite", "room", {"name": "Hal"}),
    ("L N - C C N B N -", "say", "room", {"text": "hi"}),
    ("L N C C C N B N -", "say", "playing", {"text": "hi"}),
    ("L N C C C N B N C", "say", "playing", {"phrase": "hello"}),
    ("L N - - C N B N -", "share", "over", {}),  # the player has already
    ("L N - C - N B N -", "unshare", "over", {}),
    ("L N N S S N B N N", "orders", "playing", GET),
    ("L N N - C N B N N", "orders", "playing", {"ask": 0, "hand": JUNK[0]}),  # the host's hand
    ("L N F F S N B N F", "table_screen", "room", GET),
    ("L N F F C N B N F", "table_screen", "room", {}),
    ("L - - - - - B - -", "to_tournament", "playing", GET),
    ("L - - C C - B - -", "rematch", "over", {}),
    ("L N C - - N B N C", "play_on", "over", {}),
    ("L N C - - N B N C", "play_on", "playing", {}),
    ("L N S S - N B N S", "report_message", "line", GET),
    ("L N C C - N B N C", "report_message", "line", REPORT),
]
ELSEWHERE = [
    ("S S S S S S B S S", "front", "", GET),
    ("S S S S S S B S S", "lobby", "", GET),
    ("S S S S S S S S S", "rules", "", GET),
    ("S S S S S S S S S", "scorepad", "", GET),
    ("S S S S S S S S S", "spare_pad", "", GET),
    ("L N N N N N B N N", "table_pad", "night playing", GET),  # not one of its real tables
    ("- - - - - - - - -", "add_up_pad", "", {"rules": '{"seats": 2}'}),
    ("S S S S S S S S S", "healthz", "", GET),
    ("S S S S S S S S S", "livez", "", GET),
    ("S S S S S S S S S", "readyz", "", GET),
    ("N N N N N N N N N", "metrics", "", GET),
    ("- - - - - - B - -", "favicon", "", GET),
    ("S S S S S S B S S", "learn", "", GET),
    ("L C C C C C B C C", "learn", "", {}),
    ("C C C C C C B C C", "lesson", "army", {}),
    ("L S S S S S B S S", "matches", "", GET),
    ("L S S S S S B S S", "player_matches", "host", GET),
    ("L S S S S S B S S", "matches_csv", "host", GET),
    ("L S S S S S B S S", "inbox", "", GET),
    ("L - - - - - B - -", "next_match", "", GET),
    ("L C C C C C B C R", "switch_holiday", "", {"on": ""}),
    ("L S S S S S B S R", "duration", "", GET),
    ("L S S S S S B S R", "new_table", "", GET),
    ("L C C C C C B C R", "new_table", "", OPTIONS),
    ("L C C C C C B C R", "play_now", "", {}),
    ("L C C C C C B C C", "play_bots", "", {}),  # the host has just started one
    ("L C C C C C B C C", "play_bots_instead", "room", {}),
    ("L - C - - - B - -", "decline", "room", {}),
    ("S - - - - - B - -", "invitation", "code", GET),
    ("- C C C C - B C C", "enter_code", "", {"code": "ABC234"}),
    ("C C C C C C B C C", "play_as_guest", "", {}),
    ("C C C C C C B C C", "play_friends", "", {}),
    ("C C C C C - B C C", "join_as_guest", "code", {"username": "Quin"}),
    ("S S S S S S B S S", "shared_result", "link", GET),
    ("S S S S S S B S S", "shared_replay", "link", GET),
    ("S S S S S S B S S", "robots", "", GET),
    ("S S S S S S S S S", "privacy", "", GET),
    ("S S S S S S S S S", "terms", "", GET),
    ("S S S S S S S S S", "announcement", "", GET),
    ("N N N N N N B N N", "become_owner", "", {"username": "Quin", "password1": PASSWORD}),
    ("N N N N N N N N N", "proxyz", "", GET),
    ("- - - - - - B - -", "not_a_socket", "", GET),
    ("L S S S S S B S S", "socket_trouble", "", GET),

    ("L - - - C - B - R", "forget_house", "house", {}),
    ("S S S S S S B S S", "solo", "", GET),
    ("S S S S S S B S S", "daily", "", GET),
    ("S S S S S S B S S", "daily_archive", "", GET),
    ("C C C C - C B C C", "daily", "", {}),  # the host has begun this, and a rush
    ("L - - - C - B - -", "daily_move", "puzzle", {"step": 0, "move": "pass"}),
    ("S S S S S S B S S", "rush", "", GET),
    ("C C C C - C B C C", "rush", "", {}),
    ("L N N N C N B N N", "rush_answers", "rush", {"answers": "G"}),
    ("S S S S S S B S S", "campaign", "", GET),
    ("C C C C C C B C C", "fight", "turnip-fields", {}),
    ("L S S S S S B S S", "company", "", GET),

    ("L S S S S S B S R", "new_tournament", "", GET),
    ("L S S S S S B S R", "tournament_duration", "", GET),
    ("S S S S S N B S S", "tournament", "night", GET),
    ("L S S S S N B S S", "undealt_table", "night", GET),
    ("S S S S S N B S S", "tournament_csv", "night", GET),
    ("L S S S S S B S S", "tournaments", "", GET),
    ("S S S S S N B S S", "tournament_weeks", "night", GET),
    ("L F F F C N B F R", "schedule", "night", {"do": "skip:2030-01-08"}),
    ("S S S S S N B S S", "tournament_calendar", "night", GET),
    ("C C C - C N B C C", "enter_tournament", "night", {"username": "Quin"}),
    ("L - - C - N B - -", "leave_tournament", "night", {}),
    ("L - - C C N B - -", "tournament_say", "night", {"phrase": "hello"}),
    ("L N N N N N B N N", "tournament_watch", "night playing", {}),  # not one of its tables
    ("L F F F S N B F R", "edit_tournament", "night", GET),
    ("L F F F S N B F R", "tournament_results", "night", GET),
    ("L F F F N N B F R", "correct_result", "night over", {"reason": "Why"}),  # not its table
    ("L F F F S N B F R", "add_by_name", "night", GET),
    ("L F F F C N B F R", "add_by_name", "night", {"names": "Quin"}),
    ("L F F F S N B F R", "real_cards", "cards", GET),
    ("L F F F C N B F R", "real_cards", "cards", {"do": "count", "real_table_count": 2}),
    ("L S S S S N B S S", "real_table", "cards real_table", GET),
    ("L - - C C N B - C", "real_table", "cards real_table", {"no_result": ""}),
    ("L N N N N N B N N", "real_table", "night real_table", GET),  # not one of its tables
    ("L F F S S N B F S", "table_pad", "cards real_table", GET),
    ("L F F F S N B F R", "organise", "night", GET),
    ("L F F F N N B F R", "hand_over", "night 0", {}),  # not one of its entries
    ("L F F F C N B F R", "organise", "night", {"do": "pause"}),
    ("L F F F C N B F R", "tournament_screen", "night", {"revoke": ""}),
    ("S S S S S S B S S", "big_screen", "screen", GET),

    ("L S S S S S B S S", "clubs", "", GET),
    ("L S S S S S B S R", "new_club", "", GET),
    ("L C C C C C B C R", "new_club", "", {"name": "Orcs", "joining": "open"}),
    ("S S S S S N B S S", "club", "club", GET),
    ("S S S S S N B S S", "club_now", "club", GET),
    ("S S S - - N B S -", "club_door", "club", GET),
    ("- - - - - N B - -", "club_door", "club", {"username": "Quin", "code": "ABC234"}),
    ("C C C - - N B C -", "club_door", "club", {"username": "Quin", "code": "CUB234"}),
    ("L - - C - N B - C", "leave_club", "club", {}),
    ("F F F S S N B F S", "club_poster", "club", GET),
    ("F F F S S N B F S", "club_members", "club", GET),
    ("L F F F S N B F R", "club_member", "club member", GET),
    ("L F F F C N B F R", "club_member", "club member", {"do": "remove"}),
    ("L F F F S N B F R", "club_settings", "club", GET),
    ("L F F F C N B F R", "club_settings", "club", {"name": "Orcs", "joining": "open"}),
    ("L F F F C N B F R", "renew_club_code", "club", {}),
    ("L - - - C N B - R", "close_club", "club", {"sure": ""}),
    ("L F F S S N B F S", "club_records", "club", GET),
    ("L F F C C N B F C", "club_records", "club", {"record": TYPED}),
    ("L F F F C N B F F", "club_records", "club", {"approve": TYPED}),
    ("L S S S S N B S S", "tournament_records", "night", GET),
    ("L F F F - N B F F", "tournament_records", "night", {"decline": TYPED}),  # It is the club's.
    ("L S S S - S B S S", "report_club", "club", GET),
    ("L C C C - C B C C", "report_club", "club", REPORT),
    ("L F F F S N B F R", "club_webhook", "club", GET),
    ("L F F F - N B F R", "club_webhook", "club", {"address": "nowhere", "language": "es"}),
    ("L F F F C N B F R", "test_webhook", "club", {}),
    ("L F F F C N B F R", "remove_webhook", "club", {}),
    ("F F F S S N B F S", "share_club", "club", GET),
    ("L F F F N N B F R", "link_podium", "club", {"season": 0}),
    ("L F F F C N B F R", "unlink_podium", "club podium", {}),
    ("S S S S S S B S S", "shared_podium", "podium", GET),
    ("F F F S S N B F S", "seasons", "club", GET),
    ("F F F S S N B F S", "season", "club season", GET),
    ("F F F S S N B F S", "season_member", "club season champion", GET),
    ("F F F S S N B F S", "season_csv", "club season", GET),
    ("L F F F S N B F R", "new_season", "club", GET),
    ("L F F F C N B F R", "new_season", "club", SEASON),
    ("L F F F C N B F R", "edit_season", "club season", SEASON),
    ("L F F F C N B F R", "delete_season", "club season", {}),
    ("L F F F C N B F R", "club_screen", "club", {}),
    ("F F F S S N B F S", "club_nights", "club", GET),
    ("L F F F S N B F R", "plan_night", "club", GET),
    ("L F F F - N B F R", "adopt_night", "club", {"tournament": "none"}),
    ("L F F C C N B F C", "answer_night", "club club_night", {"away": ""}),
    ("- - - S S - B - S", "tournament", "club_night", GET),
    ("- - - C C - B - C", "enter_tournament", "club_night", {"username": "Quin"}),
    ("L F F - C N B F C", "open_club_table", "club", {}),
    ("L F F C C N B F C", "club_table", "club club_table", {}),

    ("L B B B B B S B B", "appeal", "sanction", GET),
    ("L B B B B B C B B", "appeal", "sanction", {"note": "Sorry"}),
    ("L S S S S S B S S", "profile", "host", GET),
    ("L S S S S S B S R", "leaderboard", "", GET),
    ("L C C C - - B C R", "challenge", "host", {}),
    ("L C C C - - B C R", "add_friend", "host", {}),
    ("L - - C - - B - R", "accept_friend", "host", {}),
    ("L - - C - - B - R", "remove_friend", "host", {}),
    ("L C C C - C B C C", "block", "host", {}),
    ("L - - - - - B - -", "unblock", "host", {}),
    ("L S S S S S B S R", "friends", "", GET),
    ("L C C C - - B C R", "friends", "", {"name": "Ada"}),
    ("L C C C - C B C C", "report_player", "host", REPORT),
    ("L S S S S S S S S", "account_status", "", GET),
    ("L S S S S S B S R", "tokens", "", GET),
    ("L C C C C C B C R", "tokens", "", {"name": "Charts", "scope": "read", "password": PASSWORD}),
    ("L - - - C - B - R", "revoke_token", "token", {}),
    ("L S S S S S S S S", "download_data", "", GET),
    ("L C C C C C C C C", "delete_account", "", {"password": PASSWORD}),

    ("L S S S S S B S R", "notification_settings", "", GET),
    ("L S S S S S B S R", "push", "", GET),
    ("L - - - - - B - R", "stop_push", "", {}),
    ("N N N N N N N N N", "unsubscribe", "nonsense", {}),
    ("S S S S S S S S S", "service_worker", "", GET),
    ("S S S S S S S S S", "offline", "", GET),

    ("S - - - - - B - R", "account_signup", "", GET),
    ("S - - - - - B - S", "account_login", "", GET),
    ("- S S S S S S S S", "account_logout", "", GET),
    ("S S S S S S B S S", "account_inactive", "", GET),
    ("L S S S S S B S S", "together", "", GET),
    ("L S S S S S B S S", "me", "", GET),
    ("L S S S S S B S S", "settings", "", GET),
    ("L C C C C C B C C", "save_setting", "", {"name": "sound", "value": "false"}),
    ("- C C C C C C C C", "set_language", "", {"language": "ko"}),
    ("L S S S S S B S R", "account_email", "", GET),
    ("L S S S S S B S R", "account_confirm_email", "nonsense", GET),
    ("L S S S S S B S R", "account_change_password", "", GET),
    ("S S S S S S S S S", "account_reset_password", "", GET),
    ("S S S S S S S S S", "account_reset_password_done", "", GET),
    ("S S S S S S S S S", "account_reset_password_from_key", "1 nonsense", GET),
    ("L - - - - - B - S", "keep_account", "", GET),
    ("L - - - - - B - S", "leave_phone", "", GET),
    ("N N N N N N B N N", "new_phone", "", {"here": ""}),
    ("L - - - - - B - S", "rename_guest", "", GET),
    ("L - - - - - B - C", "rename_guest", "", {"username": "Quin"}),
    ("L - - - - - B - -", "move_guest", "", {"answer": "move"}),  # no account has a guest here

    ("L S S S S S B S R", "mfa_index", "", GET),
    ("L F F F F F B - R", "mfa_activate_totp", "", GET),  # the moderator is asked for a password
    ("L S S S S S B S R", "account_reauthenticate", "", GET),
    ("L - - - - - B - L", "mfa_authenticate", "", GET),
    ("L - - - - - B - R", "mfa_reauthenticate", "", GET),
    ("L N N N N N B N R", "mfa_deactivate_totp", "", GET),
    ("L N N N N N B N R", "mfa_view_recovery_codes", "", GET),
    ("L - - - - - B - R", "mfa_generate_recovery_codes", "", GET),
]

SIGN_UP = {"username": "Quin", "password1": PASSWORD}
WITH_CODE = SIGN_UP | {"sign_up_code": "orcs"}
POLICIES = {
    "open": [
        ("C - - - - - B - R", "account_signup", "", SIGN_UP),
        ("L - - - - - B - C", "keep_account", "", SIGN_UP),
    ],
    "code": [
        ("- - - - - - B - R", "account_signup", "", SIGN_UP),
        ("L - - - - - B - -", "keep_account", "", SIGN_UP),
        ("C - - - - - B - R", "account_signup", "", WITH_CODE),
        ("L - - - - - B - C", "keep_account", "", WITH_CODE),
    ],
    "closed": [
        ("- - - - - - B - R", "account_signup", "", WITH_CODE),
        ("L - - - - - B - -", "keep_account", "", WITH_CODE),
        ("C C C C C C B C C", "play_as_guest", "", {}),
        ("C C C C C C B C C", "play_friends", "", {}),
    ],
}
WITHOUT_GUESTS = [
    ("L S S S S S B S S", "daily", "", GET),
    ("L C C C - C B C C", "rush", "", {}),
    ("L S S S S S B S S", "learn", "", GET),
    ("- C C C C C B C -", "play_as_guest", "", {}),
    ("- C C C C C B C -", "play_friends", "", {}),
    ("L C C C C C B C -", "play_bots", "", {}),
    ("- C C C C - B C -", "join_as_guest", "code", {"username": "Quin"}),
]
# fmt: on


def path_to(village, name, words):
    def argument(word):
        if word == "screen":
            return village.screen.key
        return (
            village.room.code if word == "code" else getattr(getattr(village, word, 0), "pk", word)
        )

    return reverse(name, args=[*map(argument, words.split())])


def surprises(village, lines):
    found = [
        village.outcomes(path_to(village, name, words), data) for _, name, words, data in lines
    ]
    return [f"{got} for {line}" for got, line in zip(found, lines, strict=True) if got != line[0]]


def test_every_route_has_a_line():
    routes = {name for name in route_names() if not name.startswith(("admin:", "api:"))}
    assert routes == {line[1] for line in AT_TABLES + ELSEWHERE}


@pytest.mark.parametrize("lines", [AT_TABLES, ELSEWHERE], ids=["at tables", "elsewhere"])
def test_each_role_gets_what_its_line_says(db, clock, lines):
    assert surprises(Village(Match.Visibility.PRIVATE), lines) == []


def test_at_a_public_table_strangers_and_moderators_are_spectators(db, clock):
    def opened(letters):
        by_role = dict(zip(ROLES, letters.split(), strict=True))
        return " ".join(
            (by_role | dict.fromkeys(("stranger", "moderator"), by_role["spectator"])).values()
        )

    lines = [(opened(letters), *request) for letters, *request in AT_TABLES]
    assert surprises(Village(Match.Visibility.PUBLIC), lines) == []


@pytest.mark.parametrize("policy", SiteSettings.SignUps.values)
def test_each_policy_on_sign_ups(db, clock, policy):
    owner_chooses(sign_ups=policy, sign_up_code="orcs")
    assert surprises(Village(Match.Visibility.PRIVATE), POLICIES[policy]) == []


def test_with_guests_turned_off(db, clock):
    village = Village(Match.Visibility.PRIVATE)
    owner_chooses(guests=False)
    assert surprises(village, WITHOUT_GUESTS) == []
