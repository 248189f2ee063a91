"""Settings are only read here: nothing connects to these addresses."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from frenetic.own_hosts import OwnHosts
from tests.production.environments import settings_with

POSTGRES, REDIS = "postgres://ada:hush@db.invalid/village", "redis://:hush@redis.invalid/0"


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
def test_a_bad_address_is_explained_without_its_password(name, value, complaint):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} {complaint}") as raised:
        settings_with(**{name: value})
    assert "hush" not in str(raised.value)


@pytest.mark.parametrize("command", [("serve", "--port=0"), ("check",)])
def test_commands_report_a_bad_setting_in_one_line(frenetic, command):
    finished = frenetic(*command, SITE_URL="https://example.org/cards")
    assert finished.returncode == 1
    assert finished.stderr == "frenetic: SITE_URL must name a host and no path.\n"


def test_redis_is_what_ends_embedded_mode():
    assert "games.sweep" in settings_with(DATABASE_URL=POSTGRES)["WEB_SCHEDULE"]
    assert (
        "games.sweep" not in settings_with(DATABASE_URL=POSTGRES, REDIS_URL=REDIS)["WEB_SCHEDULE"]
    )


def test_the_site_url_is_trusted_as_browsers_spell_it():
    settings = settings_with(SITE_URL=" HTTPS://Cards.Example.org:443/ ")
    assert settings["CSRF_TRUSTED_ORIGINS"] == ["https://cards.example.org"]
    assert settings["SESSION_COOKIE_SECURE"]


def test_a_secret_key_is_taken_as_it_is():
    assert settings_with(SECRET_KEY="$tarts-with-a-dollar")["SECRET_KEY"] == "$tarts-with-a-dollar"


@pytest.mark.parametrize(
    ("value", "hosts"), [(" ", OwnHosts()), ("a.example, b.example", ["a.example", "b.example"])]
)
def test_allowed_hosts_may_be_blank_or_spaced(value, hosts):
    assert settings_with(ALLOWED_HOSTS=value)["ALLOWED_HOSTS"] == hosts
