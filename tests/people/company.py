from accounts.models import Friendship, Sanction
from games import clock
from tests.tables import user


def befriend(one, other):
    return Friendship.objects.create(asker=user(one), asked=user(other), accepted=True)


def sanction(name, kind=Sanction.Kind.BAN, **fields):
    return user(name).sanctions.create(kind=kind, reason="Rude", created_at=clock.now(), **fields)
