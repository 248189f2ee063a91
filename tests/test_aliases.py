"""What a program could import from a release, it still can."""

import ast
import subprocess
import sys
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

import pytest

from games import aliases

CHECKOUT = Path(__file__).parents[1]
RELEASED = (CHECKOUT / "tests/golden/python_names.txt").read_text().splitlines()[1:]
OLD_NAMES = [(module, name) for module, names in aliases.RENAMED.items() for name in names] + [
    (module, name) for module, (_, names) in aliases.SPLIT.items() for name in names.split()
]


def test_every_released_module_imports_with_the_names_that_it_offered():
    lost = []
    for module, *names in map(str.split, RELEASED):
        imported = import_module(module)
        lost += [f"{module}.{name}" for name in names if not hasattr(imported, name)]
    assert len(RELEASED) > 300 and not lost


def test_an_old_path_gives_the_same_module_under_its_new_name():
    for old, new in aliases.MOVED.items():
        package, _, leaf = old.rpartition(".")
        assert import_module(old) is getattr(import_module(package), leaf) is import_module(new)
        assert import_module(old).__spec__.name == new


def test_renamed_and_split_names_resolve_and_no_others():
    for module, name in OLD_NAMES:
        assert getattr(import_module(module), name) is not None
        assert name not in vars(import_module(module))
    assert import_module("games.models.guest").Guest is import_module("games.models").Admission
    with pytest.raises(AttributeError, match="no attribute 'Ghost'"):
        import_module("games.models").Ghost  # noqa: B018


def test_an_old_path_can_be_a_programs_first_import_with_no_django():
    program = (
        "import sys; from games.referee.leave import covers;"
        "print(covers([(0, 9)], 5), 'django' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=CHECKOUT, text=True)
    assert printed.split() == ["True", "False"]


def imports_in(path):
    package = ".".join(path.relative_to(CHECKOUT).parent.parts)
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))


def test_our_own_code_imports_nothing_by_an_old_name():
    old = {*aliases.MOVED, *(".".join(pair) for pair in OLD_NAMES)}
    folders = ("accounts", "benchmarks", "frenetic", "games", "tests")
    files = [path for folder in folders for path in (CHECKOUT / folder).rglob("*.py")]
    assert not [(path, name) for path in files for name in imports_in(path) if name in old]
