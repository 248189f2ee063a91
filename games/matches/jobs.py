"""The names of the tasks in `games.tasks`, by which services ask for them."""

ADVANCE = "games.advance"
SETTLE = "games.settle"
POST = "games.post"
REVIEW = "games.review"
SWEEP = "games.sweep"
TIDY = "games.tidy"
PULSE = "games.pulse"
