"""The whole site as one file, which restores on SQLite or PostgreSQL: see `docs/backup.md`."""
