"""An avatar is the portrait on a race card, named as the card is. A bot has its own."""

AVATARS = tuple(f"{race}{number}" for race in "HDEOB" for number in range(1, 13))
BOT_PREFIX = "bot-"  # The bot's name follows in lower case, as in art/bots.svg.


def dealt(number: int) -> str:
    """The avatar of a user who has chosen none. Consecutive ids differ in race and unit."""
    return AVATARS[number * 17 % len(AVATARS)]


def for_name(name: str) -> str:
    """For someone entered by name. A deleted account has no name, and so none."""
    return dealt(sum(map(ord, name))) if name else ""
