"""The pages before the deal: the lobby and the waiting room."""
