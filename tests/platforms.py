"""`make test-platforms`: the locks install from wheels alone, wherever `bootstrap.py` says so.

It asks the package index, so it is not part of the suite. Nothing is installed.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from packaging.markers import Marker

from bootstrap import CHECKOUT, OLDEST, PYTHONS

# The lock gives newer Macs other versions, from macOS 15 on.
TARGETS = [*OLDEST.items(), *((("darwin", "arm64"), (macos,)) for macos in (14, 15))]

_PIN = re.compile(r"^(\S+==\S+)(?: ; (.+))? \\((?:\n +--hash.+)+)", re.MULTILINE)


def pins(lock, environment):
    """Those that pip would take. uv cannot be told a version of macOS for its markers."""
    text = (CHECKOUT / "requirements" / lock).read_text()
    return "\n".join(
        f"{pin} \\{hashes}"
        for pin, marker, hashes in _PIN.findall(text)
        if not marker or Marker(marker).evaluate(environment)
    )


def refusal(lock, python, system, processor, release):
    """Why it cannot be installed there, if it cannot: a missing wheel, pin or hash."""
    architecture = {"arm64": "aarch64", "amd64": "x86_64"}.get(processor, processor)
    target = {
        "linux": f"manylinux_{'_'.join(map(str, release))}",
        "darwin": "apple-darwin",
        "win32": "pc-windows-msvc",
    }[system]
    macos = release[0] if system == "darwin" else 0
    environment = {
        "python_version": python,
        "python_full_version": f"{python}.0",
        "sys_platform": system,
        "os_name": "nt" if system == "win32" else "posix",
        "platform_system": {"win32": "Windows"}.get(system, system.title()),
        "platform_machine": processor.upper() if system == "win32" else processor,
        "platform_version": f"Darwin Kernel Version {macos + 9}.0.0" if macos else "",
    }
    with tempfile.TemporaryDirectory() as nowhere:
        tried = subprocess.run(
            [
                *(sys.executable, "-m", "uv", "pip", "install", "--dry-run", "--quiet"),
                *("--no-config", "--require-hashes", "--only-binary=:all:", "--requirement=-"),
                f"--target={nowhere}",
                f"--python-version={python}",
                f"--python-platform={architecture}-{target}",
            ],
            input=pins(lock, environment),
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{macos}.0"},
            capture_output=True,
            text=True,
        )
    return tried.stderr or (f"uv ended with {tried.returncode}" if tried.returncode else "")


def main():
    cases = [
        (lock, python, *machine, release)
        for lock, python, (machine, release) in product(("run.txt", "dev.txt"), PYTHONS, TARGETS)
    ]
    with ThreadPoolExecutor(4) as threads:
        refusals = list(threads.map(lambda case: refusal(*case), cases))
    for case, why in zip(cases, refusals, strict=True):
        if why:
            print(*case, f"\n{why}")
    print(f"{refusals.count('')} of {len(cases)} installations resolve from wheels alone.")
    sys.exit(any(refusals))


if __name__ == "__main__":
    main()
