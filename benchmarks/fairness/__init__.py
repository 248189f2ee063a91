"""Whether the quicker player wins a race, however far away: `make bench-fairness`."""
