"""The free pad, and the pad of a tournament's real table."""
