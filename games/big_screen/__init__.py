"""A table, a tournament or a season on a TV, by a link that needs no login."""
