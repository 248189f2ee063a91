"""Installs the locked dependencies and the project into .venv: `python bootstrap.py [run|dev]`.

The Makefile calls this, so that it needs no particular shell. On a machine with no `make`, run it
yourself. It keeps to what Python 3.6 understands, so that an old Python is told what to do.
"""

import os
import platform
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from typing import List, NamedTuple, Tuple

CHECKOUT = Path(__file__).resolve().parent
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")

# The oldest glibc or macOS for which every locked package has a wheel. `make test-platforms`
# checks each of these against each Python.
OLDEST = {
    ("linux", "x86_64"): (2, 28),
    ("linux", "aarch64"): (2, 28),
    ("darwin", "arm64"): (13,),
    ("darwin", "x86_64"): (11,),
    ("win32", "amd64"): (),
}


class Machine(NamedTuple):
    python: str  # "3.11"
    is_usual_build: bool  # CPython with its global lock
    system: str  # as `sys.platform`
    processor: str  # the one that this Python was built for
    release: Tuple[int, ...]  # of glibc or macOS


def this_machine() -> Machine:
    processor, release = platform.machine(), platform.mac_ver()[0]
    if sys.platform == "win32":  # Windows on Arm can run a Python that was built for x64
        processor = sysconfig.get_platform().rpartition("-")[2]
    elif sys.platform == "linux":
        library, version = platform.libc_ver()
        release = version if library == "glibc" else ""
    return Machine(
        python=sysconfig.get_python_version(),
        is_usual_build=(
            sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
        ),
        system=sys.platform,
        processor=processor if sys.maxsize > 2**32 else "32-bit",
        # A Python built before macOS 11 calls every later one 10.16.
        release=(11,) if release == "10.16" else tuple(map(int, filter(None, release.split(".")))),
    )


def lacking(machine: Machine) -> str:
    """What the site needs and this machine does not have, if anything."""
    choose = f"Install one, and name it, as in: make run PYTHON=python{PYTHONS[-1]}"
    oldest = OLDEST.get((machine.system, machine.processor))
    if machine.python not in PYTHONS:
        return f"Python {PYTHONS[0]} to {PYTHONS[-1]}, and this is {machine.python}. {choose}"
    if not machine.is_usual_build:
        return f"the usual build of Python, not PyPy or a free-threaded one. {choose}"
    if oldest is None and machine.system == "win32":
        return "the 64-bit (x64) Python, which runs on Windows for Arm too."
    if oldest is None:
        return (
            "64-bit Linux, macOS or Windows, on x86 or Arm, "
            f"and this is {machine.system} ({machine.processor})."
        )
    if machine.release >= oldest:
        return ""
    version = ".".join(map(str, oldest))
    if machine.system == "darwin":
        return f"macOS {version} or later on this Mac."
    return f"a Linux with glibc {version} or later, such as Debian or Ubuntu. Alpine has none."


def main(lock: str = "run") -> None:
    folder = CHECKOUT / ".venv"
    programs = folder / ("Scripts" if sys.platform == "win32" else "bin")
    pip = [str(programs / "python"), "-m", "pip", "--disable-pip-version-check"]
    if not _works([*pip, "--version"]):  # there is none yet, or its Python was upgraded or removed
        _make_environment(folder)
    print("Installing locked dependencies into .venv (about a minute the first time)...")
    sys.stdout.flush()
    # With --no-deps, or an older pip would look past the lock for a package's extras.
    install = [*pip, "install", "--quiet", "--no-deps"]
    _run([*install, "--require-hashes", "--only-binary=:all:", "-r", f"requirements/{lock}.txt"])
    _run([*install, "--no-build-isolation", "--editable", "."])
    (folder / f".{lock}").touch()
    if "MAKELEVEL" not in os.environ:
        print(f"Done. Start the site with: {os.path.relpath(programs / 'frenetic')} serve")


def _make_environment(folder: Path) -> None:
    need = lacking(this_machine())
    if not need and not find_spec("ensurepip"):
        need = "Python's venv module. On Debian or Ubuntu: sudo apt install python3-venv"
    if need:
        sys.exit(f"Frenetic Village needs {need}")
    _run([sys.executable, "-m", "venv", "--clear", str(folder)])


def _works(command: List[str]) -> bool:
    try:
        return subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def _run(command: List[str]) -> None:
    status = subprocess.call(command, cwd=CHECKOUT)
    if status:
        sys.exit(status)  # it has said why


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["run"], ["dev"]):
        sys.exit("usage: python bootstrap.py [run|dev]")
    main(*sys.argv[1:])
