"""Playing with no account: where a guest may go, and how a visit ends."""
