"""Keeping score for a table with real cards."""
