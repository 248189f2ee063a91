"""Which tests each target runs. `make test` and `make test-slow` divide them by the mark `slow`."""

from pathlib import Path

TESTS = Path(__file__).resolve().parent

# A test that uses one of these starts a browser, or one of the project's programs.
BROWSER_FIXTURES = {"chromium", "open_window"}
PROGRAM_FIXTURES = {"frenetic", "server"}
# Machinery for testing and measuring, and the tests of that machinery.
HARNESSES = ("benchmarks", "wandering")
# Harnesses that try every route, for each role or with awkward input.
SURVEYS = ("roles", "inputs", "api/test_schemathesis.py", "sockets/test_fuzz.py")
# Who may see what does not depend on the database, so the stack does not ask again.
ABOUT_WHO_SEES = ("roles", "sockets/test_secrets.py")
# Locks, outages and backups work differently on SQLite, so even `--once` runs these on both.
DIFFER_BY_DATABASE = ("live", "matches", "production", "upkeep")
# These mostly draw pages, which takes half as long on SQLite, so `--once` runs them only there.
# The surveys still open every route on PostgreSQL.
LEFT_TO_SQLITE = (
    *("accounts", "api", "big_screen", "console", "correspondence", "development", "history"),
    *("lobby", "moderation", "owner", "pages", "places", "scorepad", "sockets", "solo", "table"),
)


def add_marks(item):
    if BROWSER_FIXTURES.intersection(item.fixturenames):
        item.add_marker("browser")
    starts_a_program = (BROWSER_FIXTURES | PROGRAM_FIXTURES).intersection(item.fixturenames)
    is_long = _is_in(item, HARNESSES + SURVEYS) or _has(item, "migrates")
    if (starts_a_program or is_long) and not _has(item, "smoke"):
        item.add_marker("slow")
    # In CI Firefox plays a whole match, and leaves the other pages to WebKit.
    if "firefox" in item.name.partition("[")[2] and item.path.name != "test_engines.py":
        item.add_marker("extra")


def may_start_programs(item):
    return _has(item, "slow", "smoke", "stack")


def runs_on_the_stack(item, once=False):
    if _has(item, "stack"):
        return True
    if once and _is_in(item, LEFT_TO_SQLITE) and not _has(item, "slow"):
        return False
    stores = _has(item, "django_db") or bool({"db", "transactional_db"} & {*item.fixturenames})
    # PostgreSQL refuses input and migrations that SQLite takes, so those run there although slow.
    suits = _is_in(item, SURVEYS) or _has(item, "migrates") or not _has(item, "slow", "smoke")
    return stores and suits and not _is_in(item, ABOUT_WHO_SEES)


def runs_on_sqlite(item, once=False):
    """With `once`, not if the stack runs it to the same effect. PostgreSQL is the stricter."""
    is_left = once and runs_on_the_stack(item, once) and not _is_in(item, DIFFER_BY_DATABASE)
    return not (is_left or _has(item, "stack"))


def _has(item, *marks):
    return any(item.get_closest_marker(mark) for mark in marks)


def _is_in(item, places):
    return any(item.path.is_relative_to(TESTS / place) for place in places)
