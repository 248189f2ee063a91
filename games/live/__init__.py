"""The quick way for a move: a web process decides it from memory, and stores it in a batch."""
