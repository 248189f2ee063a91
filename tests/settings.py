"""The real settings, in a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

ON_STACK = bool(os.environ.get("FRENETIC_TEST_STACK"))  # set by `make test-stack`
IN_CI = bool(os.environ.get("CI"))

# A developer's own servers and options must never reach the tests.
for _name in ("SITE_URL", "ALLOWED_HOSTS", "FRENETIC_DEBUG", "SECRET_KEY", "EMAIL_URL"):
    os.environ.pop(_name, None)
for _name in ("PUSH_SERVICES", "VAPID_PRIVATE_KEY", "METRICS_TOKEN", "LOG_LEVEL"):
    os.environ.pop(_name, None)
for _name in ("FRENETIC_PRODUCTION", "FRENETIC_ALIVE_FILE", "TRUSTED_PROXIES", "TWO_FACTOR_KEY"):
    os.environ.pop(_name, None)
os.environ.pop("FRENETIC_BACKUP_DIR", None)
# Programs that tests start inherit this, so that none can post to Discord or Slack either.
os.environ["WEBHOOK_SERVICES"] = "https://chat.invalid"
if not ON_STACK:
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("REDIS_URL", None)
os.environ["FRENETIC_DATA_DIR"] = _data = tempfile.mkdtemp(prefix="frenetic-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)

from frenetic.settings import *  # noqa: E402, F403
from frenetic.settings import DATABASES, MIDDLEWARE  # noqa: E402

if not ON_STACK:
    # A file, because the live server's threads cannot share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 4000  # one connection serves many tests

_STATIC = MIDDLEWARE.index("frenetic.static_files.StaticFilesMiddleware")
MIDDLEWARE = [*MIDDLEWARE[:_STATIC], "tests.middleware.static_files", *MIDDLEWARE[_STATIC + 1 :]]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SERVESTATIC_AUTOREFRESH = True  # or every test client would begin by listing the files
PUSH_SERVICES = WEBHOOK_SERVICES = []  # tests allow their own stand-in, and can reach no real one
WEB_SCHEDULE = {}  # tests move the clock and sweep for themselves
BACKUPS = False  # the tests of them turn this on, and give a folder of their own
