"""A match in play: deciding a move, committing it, what follows, deadlines and settlement."""
