"""Players among players: who is online, friends, blocks, and taking your data away."""
