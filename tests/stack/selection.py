"""Which tests each suite runs. A new test runs in both unless this file says otherwise."""

from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent

# These use no database or Redis, or start programs that have their own.
STORE_NOTHING = (
    "bots",
    "commands",
    "development",
    "engine",
    "records",
    "referee",
    "screens",
    "test_aliases.py",
    "test_docs.py",
    "test_translations.py",
)
STORE_NOTHING += (
    "api/test_document.py",
    "api/test_moves.py",
    "benchmarks",
    "upkeep/test_archive.py",
)
# These are about what the browser does with a page, which is the same wherever it was stored.
ABOUT_THE_PAGE = ("browser",)
# These are slow, and about who may see what, which does not depend on the database either.
ABOUT_WHO_SEES = ("roles", "sockets/test_secrets.py", "wandering")
# These are the same on either database, and PostgreSQL is the stricter. With `--once` they are
# left to it. The browser tests and the roles still open every page and socket on SQLite.
SAME_ON_EITHER = ("accounts", "admin", "api", "correspondence", "guests", "history", "moderation")
SAME_ON_EITHER += ("notifications", "people", "ratings", "records", "rooms", "screens", "sharing")
SAME_ON_EITHER += ("inputs", "sockets", "solo", "tournaments", "views")


def runs_on_sqlite(item):
    left = item.config.option.once and _is_in(item, SAME_ON_EITHER) and runs_on_the_stack(item)
    return not (left or item.get_closest_marker("stack"))


def runs_on_the_stack(item):
    if item.get_closest_marker("stack"):
        return True
    if _is_in(item, STORE_NOTHING):
        return _uses_the_database(item)
    return not _is_in(item, ABOUT_THE_PAGE + ABOUT_WHO_SEES)


def _is_in(item, places):
    return any(item.path.is_relative_to(TESTS / place) for place in places)


def _uses_the_database(item):
    fixtures = {"db", "transactional_db"}.intersection(item.fixturenames)
    return bool(fixtures or item.get_closest_marker("django_db"))
