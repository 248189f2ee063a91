"""Ratings, leaderboards and players' records. Settlement writes them, and annulment undoes it."""
