"""Our site's database, from `Site.call`'s process."""

from django.db import connection
from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat

from accounts.models import User
from benchmarks import village
from games.models import Match, MatchEvent

MATCHES_A_PLAYER = 10
EVENTS_A_MATCH = 100


def moves() -> int:
    return MatchEvent.objects.filter(type__in=("drew", "discarded")).count()


def fill(matches: int) -> None:
    """Finished matches, with rows in the table and the index that every move adds to."""
    village.populate(matches, matches // MATCHES_A_PLAYER)
    name = Concat(Value("past"), Cast("id", CharField()))  # the rig's players need theirs
    User.objects.update(username=name, folded_name=name, likeness=name)
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            INSERT INTO {MatchEvent._meta.db_table}
                (match_id, sequence, deal, type, data, format, created_at)
            SELECT id, n, 1, 'window_closed', '{{"type": "window_closed"}}', format, ended_at
            FROM {Match._meta.db_table}, generate_series(1, %s) AS n ORDER BY ended_at, n
            """,
            [EVENTS_A_MATCH],
        )
        cursor.execute("VACUUM ANALYZE")  # or the tidying would be charged to the moves
        cursor.execute("CHECKPOINT")
