"""Settings that are only read: nothing connects to these addresses."""

import os
import runpy
from unittest.mock import patch

from frenetic import settings as real

PRODUCTION = {
    "FRENETIC_PRODUCTION": "1",
    "SITE_URL": "https://cards.example.org",
    "SECRET_KEY": "hush-" + "0123456789" * 5,
    "DATABASE_URL": "postgres://ada:hush@db.invalid/village",
    "REDIS_URL": "redis://:hush@redis.invalid/0",
    "TRUSTED_PROXIES": "10.0.0.0/8",
}


def settings_with(**variables):
    with patch.dict(os.environ, {"DATABASE_URL": "", "REDIS_URL": ""} | variables):
        return runpy.run_path(real.__file__, run_name="frenetic.settings_under_test")
