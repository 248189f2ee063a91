"""How long a quiet table waits while bots think at others: `python -m benchmarks.thinking`."""
