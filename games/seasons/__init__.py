"""A club's seasons, which add up its nights."""
