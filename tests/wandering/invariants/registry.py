"""How an invariant joins the walk. Each yields a `Fault` for whatever is wrong."""

from typing import NamedTuple


class Fault(NamedTuple):
    what: str  # names nobody, so that the same fault reads the same on every walk
    detail: str = ""


FACTS, OF_PRESSES, OF_STEPS, OF_NOTICES = [], [], [], []


def _joining(group):
    def join(function):
        group.append(function)
        return function

    return join


fact = _joining(FACTS)  # f(walk), whose value a step has as `before[f]` and `after[f]`
of_every_press = _joining(OF_PRESSES)  # f(walk, step), also for a link that is tried and undone
of_every_step = _joining(OF_STEPS)  # f(walk, step)
of_every_notice = _joining(OF_NOTICES)  # f(story), as it is about to be mailed
