"""Putting a match right: checking it, salvaging a broken one, and moderators' corrections."""
