"""The only writer of matches: the waiting room, moves, deadlines and settlement."""
