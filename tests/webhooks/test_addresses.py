"""Only text is checked here: nothing is stored, looked up or connected to."""

import os

import pytest

from frenetic import push_settings
from games.webhooks import addresses

DISCORD = "https://discord.com/api/v10/webhooks/12/a-B_c?wait=true"
SLACK = "https://hooks.slack.com/services/T01/B02/abC"


@pytest.fixture
def usual(monkeypatch):
    monkeypatch.delenv("WEBHOOK_SERVICES")
    return push_settings.webhook_services()


def test_no_test_and_no_program_that_one_starts_is_allowed_a_real_service(settings):
    assert settings.WEBHOOK_SERVICES == []
    assert os.environ["WEBHOOK_SERVICES"].endswith(".invalid")


def test_an_address_is_taken_as_it_comes(usual):
    pasted = {
        " https://discord.com/api/webhooks/12/a-B_c \n": DISCORD,
        "<https://discordapp.com/api/webhooks/12/a-B_c/>": DISCORD,
        "HTTPS://PTB.Discord.com/api/v9/webhooks/12/a-B\n_c?wait=false": DISCORD,
        "canary.discordapp.com/api/webhooks/12/a-B_c/slack": DISCORD,
        "https://discord.com/api/webhooks/12/a-B_c?x=1&thread_id=34": f"{DISCORD}&thread_id=34",
        f"\u200b{SLACK}/": SLACK,
    }
    assert {text: addresses.tidy(text, usual) for text in pasted} == pasted
    assert addresses.is_discords(DISCORD) and not addresses.is_discords(SLACK)


def test_anything_else_is_refused(usual):
    path = "/api/webhooks/12/abc"
    hosts = ["http://discord.com", "https://discord.com:8443", "https://discord.com.example.org"]
    hosts += ["https://discord.com@example.org", "https://example.org/discord.com"]
    hosts += ["https://notdiscord.com", "https://dıscord.com", "https://127.0.0.1", "file://"]
    wrong = [f"{host}{path}" for host in hosts] + ["", "hello", f"{SLACK}{'c' * 500}"]
    wrong += [f"https://discord.com{each}" for each in ("/channels/1/2", f"{path}/../../users")]
    wrong += ["https://discord.com/api/webhooks/12", "https://hooks.slack.com/triggers/T/1/a"]
    assert [text for text in wrong if addresses.tidy(text, usual)] == []


def test_the_sites_owner_can_allow_another_host(usual):
    address = "https://chat.example.org/hooks/abc"
    assert addresses.tidy(address, usual) is None
    assert addresses.tidy(address, [*usual, "https://chat.example.org"]) == address
