"""Each service's command and settings, as `docker-compose.yml` gives them."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

import yaml

from tests.processes import CHECKOUT

_VARIABLE = re.compile(r"\$\$|\$\{(\w+)(?::([-?])([^}]*))?\}")


@dataclass(frozen=True)
class Recipe:
    command: list[str]
    settings: dict[str, str]
    niceness: int = 0

    def with_option(self, option: str, value: object) -> "Recipe":
        """Another value for an option that the command already has."""
        command = self.command.copy()
        command[command.index(option) + 1] = str(value)
        return replace(self, command=command)


def recipes(variables: Mapping[str, str]) -> dict[str, Recipe]:
    """`variables` are what an operator would put in `.env`."""
    services = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())["services"]
    return {
        name: Recipe(
            [interpolate(str(word), variables) for word in service["command"]],
            {k: interpolate(str(v), variables) for k, v in service.get("environment", {}).items()},
            round(math.log(1024 / service.get("cpu_shares", 1024), 1.25)),  # the kernel's scale
        )
        for name, service in services.items()
        if "command" in service
    }


def interpolate(text: str, variables: Mapping[str, str]) -> str:
    def value(found: re.Match[str]) -> str:
        name, kind, otherwise = found.groups()
        if name is None:
            return "$"
        if kind == "?" and not variables.get(name):
            raise LookupError(f"docker-compose.yml needs {name}, which the rig does not set.")
        return variables.get(name) or otherwise or ""

    return _VARIABLE.sub(value, text)
