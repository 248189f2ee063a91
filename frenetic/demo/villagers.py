"""Who lives in the demo village."""

from accounts.models import User

PASSWORD = "muster the turnips"

YOU = "Turnip"
RIVALS = MOSSBEARD, PICKLEAXE, WOBBLEHELM, GRUMBLEWICK = (
    "Mossbeard",
    "Pickleaxe",
    "Wobblehelm",
    "Grumblewick",
)
MODERATOR = "Hedgewarden"
ADMIN = "Bigwig"


def named(name: str) -> User:
    return User.objects.named(name).get()
