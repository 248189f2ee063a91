"""Where a web process spends its time, by py-spy."""

import signal
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.figures import RESULTS, print_table

SAMPLES = RESULTS / "profile.txt"
SHOWN = 30


@contextmanager
def profiled(pid: int) -> Iterator[None]:
    SAMPLES.parent.mkdir(parents=True, exist_ok=True)
    options = f"record --pid {pid} --format raw --rate 200 --function --nonblocking --output"
    with subprocess.Popen(["py-spy", *options.split(), SAMPLES], stdout=subprocess.DEVNULL) as spy:
        try:
            yield
        finally:
            spy.send_signal(signal.SIGINT)
    if spy.returncode:
        raise SystemExit("py-spy failed. It may need to run as root.")

    own: Counter[str] = Counter()
    within: Counter[str] = Counter()
    for line in SAMPLES.read_text().splitlines():
        stack, _, count = line.rpartition(" ")
        functions = stack.split(";")
        own[functions[-1]] += int(count)
        within.update(dict.fromkeys(functions, int(count)))
    for title, counts in (("In the function itself", own), ("With what it calls", within)):
        rows = [(name, f"{n / own.total():.1%}") for name, n in counts.most_common(SHOWN)]
        print_table([(title, f"Of {own.total()} samples"), *rows])
    print(f"\nEvery stack is in {SAMPLES}, in the format that flame graph tools read.")
