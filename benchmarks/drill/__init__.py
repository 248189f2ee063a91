"""Breaking a production site while scripted players play on it. `make drill` runs it."""
