"""How often a player presses, and how long they wait, against three bots: `make bench-presses`."""
