"""How long a quiet table waits while bots think at others: `make bench-thinking`."""
