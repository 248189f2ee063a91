"""Nothing breaks, in a request or behind the scenes."""

import traceback

from .registry import Fault, of_every_press, of_every_step


@of_every_press
def no_server_error(walk, step):
    if any(status >= 500 for _, status in step.trail):
        yield Fault(f"{step.kind} is answered with a {step.trail[-1][1]}", _logged(walk))


@of_every_step
def no_error_is_logged(walk, step):
    if walk.village.errors:
        yield Fault(f"The log says: {walk.village.errors[0].msg}", _logged(walk))


def _logged(walk):
    """Empties the log."""
    lines = []
    for record in walk.village.errors:
        lines.append(f"{record.getMessage()}\n")
        if record.exc_info:
            lines += traceback.format_exception(*record.exc_info, limit=-6)
    walk.village.errors.clear()
    return "".join(lines)
