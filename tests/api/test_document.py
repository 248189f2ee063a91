"""The OpenAPI document against what version 1 has promised, and against the manual."""

import re
from pathlib import Path

from games.api.errors import STATUSES, HttpRefusal
from games.api.v1 import api

PROMISED = Path(__file__).with_name("promised_v1.txt")
MANUAL = Path(__file__).parents[2] / "docs" / "contributors" / "api.md"


def kind(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if "anyOf" in schema:
        return "|".join(map(kind, schema["anyOf"]))
    if "items" in schema:
        return f"[{kind(schema['items'])}]"
    return schema.get("type", "object")


def promises():
    """A line for each operation, parameter, field and choice. Types are part of the promise."""
    document = api.get_openapi_schema()
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            name = operation["operationId"]
            yield f"{name} {method.upper()} {path} {min(operation['responses'])}"
            for parameter in operation["parameters"]:
                yield from shape(f"{name} {parameter['name']}", parameter["schema"])
    for name, schema in document["components"]["schemas"].items():
        yield from shape(name, schema)
        for field, details in schema.get("properties", {}).items():
            yield from shape(f"{name}.{field}", details)


def shape(name, schema):
    if "properties" not in schema:
        yield f"{name}: {kind(schema)}"
    for each in (schema, *schema.get("anyOf", ())):
        if name != "Card":  # the golden match keeps those
            yield from (f"{name} = {choice}" for choice in each.get("enum", ()))


def test_nothing_promised_has_gone_and_nothing_new_is_unpromised():
    """Add new lines to the file. Never take one out: that needs a version 2."""
    assert set(promises()) == set(PROMISED.read_text().splitlines())


def test_the_manual_lists_every_operation():
    paths = api.get_openapi_schema()["paths"]
    listed = re.findall(r"^\| `(GET|POST) (/[^`?]+)", MANUAL.read_text("utf-8"), re.MULTILINE)
    assert set(listed) == {
        (method.upper(), re.sub("{.+}", "<id>", path.removeprefix("/api/v1")))
        for path in paths
        for method in paths[path]
    }


def test_the_manual_gives_each_code_its_status():
    rows = re.findall(r"^\| ([45]\d\d) \| ([^|]*)", MANUAL.read_text("utf-8"), re.MULTILINE)
    listed = {code: int(status) for status, codes in rows for code in re.findall("`(.+?)`", codes)}
    assert listed == STATUSES and set(HttpRefusal) <= set(listed)
