"""An avatar is the portrait on a race card, named as the card is. A bot has its own."""

AVATARS = tuple(f"{race}{number}" for race in "HDEOB" for number in range(1, 13))
BOT_PREFIX = "bot-"  # and its name in lower case, as in art/bots.svg


def dealt(number: int) -> str:
    """For whoever has not chosen. The stride gives neighbours another race and another unit."""
    return AVATARS[number * 17 % len(AVATARS)]
