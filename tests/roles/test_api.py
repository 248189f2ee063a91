"""Every operation of the API against every role. A new one fails here until it has a line.

Y  done, or shown       L  needs a token      B  suspended      N  not found
H  shown, with a hand   F  forbidden          -  refused by the table
"""

import pytest
from django.db import transaction
from django.test import Client

from games.api.v1 import api
from games.models import Match
from games.rates import counting
from tests.api.programs import token_for
from tests.roles.village import WITH_TOKENS, Village

GET = None
ORDER = {"id": "a", "step": 0, "move": {"type": "resign"}}

# The tables are private, and allow bot accounts.
# Columns: visitor stranger spectator player host blocked suspended moderator
# fmt: off
LINES = [
    ("L Y Y Y Y Y B Y", "me", "", GET),
    ("L Y Y Y Y Y B Y", "history", "", GET),
    ("L Y Y Y Y Y B Y", "tables", "", GET),
    ("L Y Y Y Y Y B Y", "tables", "", {}),
    ("L N Y Y Y N B N", "tables/{table_id}", "room", GET),
    ("L N Y Y Y N B N", "tables/{table_id}", "playing", GET),
    ("L N Y Y Y N B N", "tables/{table_id}/join", "room", {}),
    ("L N - Y Y N B N", "tables/{table_id}/join", "playing", {}),
    ("L N Y Y Y N B N", "tables/{table_id}/leave", "room", {}),
    ("L N F F Y N B N", "tables/{table_id}/bots", "room", {}),
    ("L N F Y Y N B N", "tables/{table_id}/invitations", "room", {"name": "Hal"}),
    ("L N F F Y N B N", "tables/{table_id}/start", "room", {}),
    ("L N Y H H N B N", "tables/{table_id}/view", "playing", GET),
    ("L N Y H H N B N", "tables/{table_id}/events", "playing", GET),
    ("L N F Y Y N B N", "tables/{table_id}/orders", "playing", ORDER),
    ("L N - - - N B N", "tables/{table_id}/record", "playing", GET),
    ("L N Y Y Y N B N", "tables/{table_id}/record", "over", GET),
    ("L Y Y Y Y Y B Y", "tournaments", "", GET),
    ("L Y Y Y Y N B Y", "tournaments/{tournament_id}", "night", GET),
    ("L Y Y Y Y Y B Y", "clubs", "", GET),
    ("L Y Y Y Y N B Y", "clubs/{club_id}", "club", GET),
    ("L N N Y Y N B N", "clubs/{club_id}/members", "club", GET),
    ("L N N Y Y N B N", "clubs/{club_id}/nights", "club", GET),
    ("L N N Y Y N B N", "clubs/{club_id}/seasons", "club", GET),
    ("L N N Y Y N B N", "seasons/{season_id}", "season", GET),
]
# fmt: on
_REFUSALS = {"unauthorized": "L", "barred": "B", "table_gone": "N", "not_found": "N"}


def outcome(client, path, body):
    counting.limiter().storage.reset()
    with transaction.atomic():
        response = client.get(path) if body is GET else client.post(path, body, "application/json")
        transaction.set_rollback(True)
    answer = response.json() if response.content else {}
    if response.status_code >= 400:
        return _REFUSALS.get(answer["refused"]) or {403: "F", 409: "-"}[response.status_code]
    dealt = answer["events"][1]["cards"] if "more" in answer else answer.get("hand")
    return "H" if dealt else "Y"


def test_every_operation_has_a_line():
    paths = api.get_openapi_schema()["paths"]
    assert {(path, method) for path in paths for method in paths[path]} == {
        (f"/api/v1/{path}", "get" if body is GET else "post") for _, path, _, body in LINES
    }


@pytest.mark.parametrize(
    ("visibility", "scope"), [("private", "play"), ("public", "play"), ("private", "read")]
)
def test_each_role_gets_what_its_line_says(db, clock, visibility, scope):
    village = Village(visibility)
    Match.objects.update(allows_programs=True)
    secrets = [name and token_for(name, scope) for name in WITH_TOKENS.values()]
    clients = [Client(headers={"Authorization": f"Bearer {secret}"}) for secret in secrets]
    found, expected = [], []
    for letters, route, table, body in LINES:
        by_role = dict(zip(WITH_TOKENS, letters.split(), strict=True))
        if visibility == "public":
            if not table:
                continue
            by_role |= dict.fromkeys(("stranger", "moderator"), by_role["spectator"])
        if scope == "read":
            if body is GET:
                continue  # `tests/api` has what it may read
            by_role = {role: was if was in "LB" else "F" for role, was in by_role.items()}
        key = table and getattr(village, table).id
        path = "/api/v1/" + route.format(
            table_id=key, tournament_id=key, club_id=key, season_id=key
        )
        found.append((route, table, [outcome(client, path, body) for client in clients]))
        expected.append((route, table, list(by_role.values())))
    assert found == expected
