"""Writing, reading and verifying a match's record. See `docs/contributors/record.md`."""
