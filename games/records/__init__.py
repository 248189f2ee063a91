"""The record of a finished match: writing, reading and verifying it. See `docs/record.md`."""
