"""Who stands where. Players with the same rating share a rank."""

from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import Rank

from accounts.models import User
from games.models import Rating


class Leaderboard:
    """One pace's ratings among `players`, who are those that the reader may see."""

    def __init__(self, pace: str, players: QuerySet[User]) -> None:
        self.ratings = Rating.objects.filter(pace=pace, user__in=players.filter(is_program=False))

    def of(self, user: User) -> Rating | None:
        return self.ratings.filter(user=user).first()

    def rank(self, rating: Rating) -> int:
        return 1 + self.ratings.filter(points__gt=rating.points).count()

    def rows_above(self, rating: Rating) -> int:
        level_but_earlier = Q(points=rating.points, pk__lt=rating.pk)
        return self.ratings.filter(Q(points__gt=rating.points) | level_but_earlier).count()

    def ranked(self) -> QuerySet[Rating]:
        """Best first, each with its `rank`."""
        ranks = Window(Rank(), order_by=F("points").desc())
        return self.ratings.annotate(rank=ranks).order_by("-points", "pk").prefetch_related("user")
