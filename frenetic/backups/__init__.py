"""The whole site as one file, for SQLite or PostgreSQL: see `docs/hosts/backup.md`.

Unlike one from `pg_dump` or `dumpdata`, it serves both databases, and restores in later versions
through the migrations.
"""
