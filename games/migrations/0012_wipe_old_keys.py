"""SQLite may keep what was deleted in its file, such as the keys that are now encrypted."""

from typing import Any

from django.db import migrations


def rewrite_the_file(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute("VACUUM")
        schema_editor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("games", "0011_push_by_digest")]

    operations = [migrations.RunPython(rewrite_the_file, migrations.RunPython.noop)]
