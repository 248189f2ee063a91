"""The arithmetic, which is openskill's."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

# It compares every pair of players, so a shared place is worth the mean of the places shared.
# With this beta, a gap in points means about what it does in Elo.
_MODEL = BradleyTerryFull(beta=125, tau=4)


class Skill(NamedTuple):
    points: int
    sigma: float

    def towards(self, other: "Skill", share: float) -> "Skill":
        points = self.points + round(share * (other.points - self.points))
        return Skill(points, self.sigma + share * (other.sigma - self.sigma))


def after_match(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(float(points), sigma)] for points, sigma in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(round(player.mu), player.sigma) for (player,) in rated]
