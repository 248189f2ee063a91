"""What a profile and the lobby say of someone's play alone."""

from typing import NamedTuple

from accounts.models import User

from . import campaign, daily, rush


class Bests(NamedTuple):
    streak: int
    rush: int
    stars: int


def of(user: User) -> Bests:
    return Bests(daily.streak(user), rush.best(user), sum(campaign.stars_by_stage(user).values()))
