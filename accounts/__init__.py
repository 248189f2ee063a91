"""Who plays: users, their names, and signing up."""
