"""Generated requests, good and bad. `API_EXAMPLES=1000` makes it a long and unseeded run."""

import os
from collections import Counter
from itertools import count

import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from games.api.v1 import api
from games.engine import commands as c
from games.rates import counting
from tests.api.programs import token_for
from tests.clubs.founding import founded
from tests.pages.reading import won_table
from tests.positions import JUNK, discard
from tests.seasons.ranks import finished, season_of
from tests.tables import open_table, table_with
from tests.tournaments.evenings import announced

EXAMPLES = int(os.environ.get("API_EXAMPLES", "0"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
OPERATIONS = [
    (path, method)
    for path, methods in api.get_openapi_schema()["paths"].items()
    for method in methods
]


@pytest.fixture
def document(db):
    # As Django's own test client does, or each request would end the test's transaction.
    ends = (signals.request_started, signals.request_finished)
    for signal in ends:
        signal.disconnect(close_old_connections)
    loaded = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    loaded.config.generation.update(with_security_parameters=False)  # or it drops the token
    yield loaded
    for signal in ends:
        signal.connect(close_old_connections)


@pytest.fixture
def tables(db, clock):
    """Ada's tables, at each stage, and the step that each is at."""
    terms = {"allows_programs": True, "claims": "sealed"}
    playing = [
        table_with(*JUNK, **terms),
        table_with(*JUNK, top="SWAP_CARD", **terms).play(0, c.Draw()),
        table_with(*JUNK, top="B9", turn_of=2, **terms).play(2, c.Draw(), discard("B9")),
        won_table(**terms),
    ]
    room = open_table(seat_count=4, **terms)
    return [(room.id, 0), *((table.id, table.state.step) for table in playing)]


@pytest.mark.parametrize(("path", "method"), OPERATIONS)
def test_no_request_is_a_server_error_or_gets_an_undocumented_answer(
    document, tables, path, method
):
    operation = document[path][method]
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])
    headers = {"Authorization": f"Bearer {token_for('Ada')}"}
    statuses, numbers, night = Counter(), count(), announced(1)
    finished(club := founded(), 1, "Ada", "Bo")
    others = {"tournament_id": night.id, "club_id": club.id, "season_id": season_of(club).pk}

    @given(cases)
    @settings(
        max_examples=EXAMPLES or (30 if operation.body else 6),
        derandomize=not EXAMPLES,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def call(case):
        # Five times in six, a real table and its step, to get past `table_gone` and `stale`.
        if (turn := next(numbers) % (len(tables) + 1)) < len(tables) and case.path_parameters:
            key, step = tables[turn]
            case.path_parameters = {name: others.get(name, key) for name in case.path_parameters}
            if isinstance(case.body, dict) and type(case.body.get("step")) is int:
                case.body["step"] = step
        counting.limiter().storage.reset()
        with transaction.atomic():
            response = case.call(headers=headers)
            transaction.set_rollback(True)
        statuses[response.status_code] += 1
        case.validate_response(response, checks=CHECKS)

    call()
    print(method, path, dict(statuses))
    assert statuses.keys() & {200, 201, 204, 409}  # so it got as far as the services
