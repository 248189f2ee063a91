"""Settings are only read here: nothing connects to these addresses."""

import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from frenetic import settings as real

POSTGRES, REDIS = "postgres://ada:hush@db.invalid/village", "redis://:hush@redis.invalid/0"


@pytest.fixture
def read(monkeypatch):
    def settings_with(**variables):
        with monkeypatch.context() as patch:
            for name in ("DATABASE_URL", "REDIS_URL"):
                patch.delenv(name, raising=False)
            for name, value in variables.items():
                patch.setenv(name, value)
            return runpy.run_path(real.__file__, run_name="frenetic.settings_under_test")

    return settings_with


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("DATABASE_URL", "mysql://ada:hush@db.invalid/village", "must be an address like postgres"),
        ("DATABASE_URL", "postgres://ada:hush/up@db.invalid/village", "must be an address like"),
        ("REDIS_URL", "redis.invalid:6379", "must be an address like redis"),
        ("REDIS_URL", REDIS, "needs DATABASE_URL"),
        ("SITE_URL", "cards.example.org", "must be an address like https"),
        ("SITE_URL", "https://[", "must be an address like https"),
        ("SITE_URL", "https://", "must name a host"),
        ("SITE_URL", "https://example.org/cards", "must name a host and no path"),
    ],
)
def test_a_bad_address_is_explained_without_its_password(read, name, value, complaint):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} {complaint}") as raised:
        read(**{name: value})
    assert "hush" not in str(raised.value)


@pytest.mark.parametrize("command", [("serve", "--port=0"), ("check",)])
def test_commands_report_a_bad_setting_in_one_line(frenetic, command):
    finished = frenetic(*command, SITE_URL="https://example.org/cards")
    assert finished.returncode == 1
    assert finished.stderr == "frenetic: SITE_URL must name a host and no path.\n"


def test_redis_is_what_ends_embedded_mode(read):
    assert "games.sweep" in read(DATABASE_URL=POSTGRES)["WEB_SCHEDULE"]
    assert "games.sweep" not in read(DATABASE_URL=POSTGRES, REDIS_URL=REDIS)["WEB_SCHEDULE"]


def test_the_site_url_is_trusted_as_browsers_spell_it(read):
    settings = read(SITE_URL=" HTTPS://Cards.Example.org:443/ ")
    assert settings["CSRF_TRUSTED_ORIGINS"] == ["https://cards.example.org"]
    assert settings["SESSION_COOKIE_SECURE"]


def test_a_secret_key_is_taken_as_it_is(read):
    assert read(SECRET_KEY="$tarts-with-a-dollar")["SECRET_KEY"] == "$tarts-with-a-dollar"


@pytest.mark.parametrize(
    ("value", "hosts"), [("", ["*"]), ("a.example, b.example", ["a.example", "b.example"])]
)
def test_allowed_hosts_may_be_blank_or_spaced(read, value, hosts):
    assert read(ALLOWED_HOSTS=value)["ALLOWED_HOSTS"] == hosts
