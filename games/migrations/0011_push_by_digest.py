from typing import Any

from django.db import migrations

from accounts import sessions


def replace_keys(apps: Any, schema_editor: Any) -> None:
    for row in apps.get_model("games", "PushSubscription").objects.all():
        row.session_digest = sessions.digest(row.session_digest)
        row.save(update_fields=["session_digest"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_seal_logins"), ("games", "0010_tournament_notices")]

    operations = [
        migrations.RenameField("pushsubscription", "session_key", "session_digest"),
        migrations.RunPython(replace_keys, migrations.RunPython.noop),
    ]
