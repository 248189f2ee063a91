"""What a move costs, beside boardgame.io: `make bench`. docs/performance.md has the method."""
