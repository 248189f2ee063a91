"""What a move costs, beside boardgame.io. docs/contributors/performance.md has the method."""
