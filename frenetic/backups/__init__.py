"""The whole site as one file, for SQLite or PostgreSQL: see `docs/hosts/backup.md`."""
