"""Playing alone: the daily puzzle, the rush and the campaign."""
