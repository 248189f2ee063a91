from random import Random

from benchmarks.drill import tactics
from benchmarks.rig import Socket


class Rival(Socket):
    """Keeps its bots in play."""

    rng = Random(0)
    last = (0, "")

    def on_frame(self, changed: dict[str, str]) -> None:
        move = tactics.choose(self.page, self.rng, may_claim=False)
        if move and self.last != (self.page.step, move["type"]):
            self.last = self.page.step, move["type"]
            self.send(self.order(move))
