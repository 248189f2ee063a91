"""Every route against every role. A new route fails here until it has a line.

S  the page is shown           L  sent to log in
C  something stored changes    B  sent to the page that explains a ban
-  nothing shown or changed    N  not found        F  forbidden
"""

import pytest
from django.urls import reverse

from games.models import Match
from tests.positions import JUNK
from tests.roles.village import ROLES, Village, route_names
from tests.tables import PASSWORD

GET = None
OPTIONS = {"preset": "single", "seats": 5}
REPORT = {"category": "other"}

# The tables are private.
# Columns: visitor stranger spectator player host blocked suspended moderator
# fmt: off
AT_TABLES = [
    ("L N S S S N B N", "table", "room", GET),
    ("L N S S S N B N", "table", "playing", GET),
    ("L N S S S N B N", "table", "over", GET),
    ("L N S S S N B N", "result", "over", GET),
    ("L N S S S N B N", "turn_log", "playing 1", GET),
    ("L N S S S N B N", "record", "over", GET),
    ("L N N N N N B N", "record", "playing", GET),
    ("L N S S S N B N", "replay", "playing", GET),
    ("L N S S S N B N", "review", "over", GET),
    ("L N N N N N B N", "review", "playing", GET),
    ("L - - - - - B -", "gone", "room", GET),
    ("L - C - - - B -", "join", "room", {}),
    ("L - - - - - B -", "join", "playing", {}),
    ("L - - C C - B -", "leave", "room", {}),
    ("L - - C C - B -", "boast", "room", {"ear_hair": 1}),
    ("L - - C C - B -", "ready", "room", {"ready": ""}),
    ("L N - - S N B N", "change_options", "room", GET),
    ("L N - - C N B N", "change_options", "room", OPTIONS),
    ("L - - - C - B -", "add_bot", "room", {}),
    ("L - - - C - B -", "change_bot", "room 3", {"level": 3}),
    ("L - - - C - B -", "remove_bot", "room 3", {}),
    ("L - - - C - B -", "kick", "room suspended", {}),
    ("L - - - C - B -", "start", "room", {}),
    ("L N N C C N B N", "bot_speed", "playing", {"value": "quick"}),
    ("L - - - C - B -", "spectators", "playing", {}),
    ("L - - C C - B -", "invite", "room", {"name": "Hal"}),
    ("L N - C C N B N", "say", "room", {"text": "hi"}),
    ("L N C C C N B N", "say", "playing", {"text": "hi"}),
    ("L N N S S N B N", "orders", "playing", GET),
    ("L N N - C N B N", "orders", "playing", {"ask": 0, "hand": JUNK[0]}),  # the host's hand
    ("L - - C C - B -", "rematch", "over", {}),
    ("L N S S - N B N", "report_message", "line", GET),
    ("L N C C - N B N", "report_message", "line", REPORT),
]
ELSEWHERE = [
    ("S S S S S S B S", "lobby", "", GET),
    ("S S S S S S S S", "rules", "", GET),
    ("S S S S S S S S", "healthz", "", GET),
    ("S S S S S S S S", "livez", "", GET),
    ("S S S S S S S S", "readyz", "", GET),
    ("N N N N N N N N", "metrics", "", GET),
    ("- - - - - - B -", "favicon.ico", "", GET),
    ("L S S S S S B S", "learn", "", GET),
    ("L C C C C C B C", "learn", "", {}),
    ("L S S S S S B S", "matches", "", GET),
    ("L S S S S S B S", "player_matches", "host", GET),
    ("L S S S S S B S", "matches_csv", "host", GET),
    ("L S S S S S B S", "inbox", "", GET),
    ("L - - - - - B -", "next_match", "", GET),
    ("L C C C C C B C", "switch_holiday", "", {"on": ""}),
    ("L S S S S S B S", "duration", "", GET),
    ("L S S S S S B S", "new_table", "", GET),
    ("L C C C C C B C", "new_table", "", OPTIONS),
    ("L C C C C C B C", "play_now", "", {}),
    ("L C C C C C B C", "play_bots", "", {}),  # the host has just started one
    ("L C C C C C B C", "play_bots_instead", "room", {}),
    ("L - C - - - B -", "decline", "room", {}),
    ("S - - - - - B -", "invitation", "code", GET),
    ("L C C C C - B C", "enter_code", "", {"code": "ABC234"}),

    ("L S S S S S B S", "profile", "host", GET),
    ("L S S S S S B S", "leaderboard", "", GET),
    ("L C C C - - B C", "challenge", "host", {}),
    ("L C C C - - B C", "add_friend", "host", {}),
    ("L - - C - - B -", "accept_friend", "host", {}),
    ("L - - C - - B -", "remove_friend", "host", {}),
    ("L C C C - C B C", "block", "host", {}),
    ("L - - - - - B -", "unblock", "host", {}),
    ("L S S S S S B S", "friends", "", GET),
    ("L C C C - - B C", "friends", "", {"name": "Ada"}),
    ("L C C C - C B C", "report_player", "host", REPORT),
    ("L S S S S S S S", "account_status", "", GET),
    ("L S S S S S B S", "tokens", "", GET),
    ("L C C C C C B C", "tokens", "", {"name": "Charts", "scope": "read", "password": PASSWORD}),
    ("L - - - C - B -", "revoke_token", "token", {}),
    ("L S S S S S S S", "download_data", "", GET),
    ("L C C C C C C C", "delete_account", "", {"password": PASSWORD}),

    ("L S S S S S B S", "notification_settings", "", GET),
    ("L S S S S S B S", "push", "", GET),
    ("L - - - - - B -", "stop_push", "", {}),
    ("N N N N N N N N", "unsubscribe", "nonsense", {}),
    ("S S S S S S S S", "service_worker", "", GET),
    ("S S S S S S S S", "offline", "", GET),

    ("S - - - - - B -", "account_signup", "", GET),
    ("S - - - - - B -", "account_login", "", GET),
    ("- S S S S S S S", "account_logout", "", GET),
    ("S S S S S S B S", "account_inactive", "", GET),
    ("L S S S S S B S", "settings", "", GET),
    ("L C C C C C B C", "save_setting", "", {"name": "sound", "value": "false"}),
    ("- C C C C C C C", "set_language", "", {"language": "ko"}),
    ("L S S S S S B S", "account_email", "", GET),
    ("L S S S S S B S", "account_confirm_email", "nonsense", GET),
    ("L S S S S S B S", "account_change_password", "", GET),
    ("S S S S S S B S", "account_reset_password", "", GET),
    ("S S S S S S B S", "account_reset_password_done", "", GET),
    ("S S S S S S S S", "account_reset_password_from_key", "1 nonsense", GET),
]
# fmt: on


def path_to(village, name, words):
    def argument(word):
        return (
            village.room.code if word == "code" else getattr(getattr(village, word, 0), "pk", word)
        )

    return f"/{name}" if "." in name else reverse(name, args=[*map(argument, words.split())])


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
