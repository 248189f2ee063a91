"""The deployment files agree with the code. The drill runs their commands."""

import re

import pytest

from benchmarks.rig.compose import recipes
from tests.processes import CHECKOUT
from tests.production.environments import settings_with

EXAMPLE = (CHECKOUT / "deploy/example.env").read_text()
BLANKS = re.findall(r"^(\w+)=$", EXAMPLE, re.MULTILINE)
FILLED = dict.fromkeys(BLANKS, "0123456789abcdef" * 4) | {"SITE_HOST": "cards.example.org"}


@pytest.mark.parametrize("service", ["migrate", "web", "worker", "beat"])
def test_the_example_filled_in_is_a_sound_production_site(service):
    settings = settings_with(**recipes(FILLED)[service].settings)
    assert settings["PRODUCTION"]
    assert settings["ALLOWED_HOSTS"] == ["cards.example.org"]


@pytest.mark.parametrize("name", BLANKS)
def test_no_secret_has_a_default(name):
    with pytest.raises(LookupError, match=name):
        recipes(FILLED | {name: ""})


def test_compose_reads_every_variable_of_the_example():
    read = re.findall(r"\$\{(\w+)", (CHECKOUT / "docker-compose.yml").read_text())
    assert set(re.findall(r"^#?(\w+)=", EXAMPLE, re.MULTILINE)) <= set(read)
