"""Taking a player's own words off the tables that outlast their account."""

from accounts.models import User


def clear_titles(host: User) -> None:
    """A title is always its host's own: no new host or rematch inherits one."""
    host.hosted_matches.update(title="")
