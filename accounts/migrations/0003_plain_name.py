from typing import Any

from django.db import migrations, models

from accounts import names


def fill(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    named = [
        users.model(pk=pk, plain_name=names.plain(name))
        for pk, name in users.values_list("pk", "username")
    ]
    users.bulk_update(named, ["plain_name"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_speed_preferences"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="plain_name",
            field=models.TextField(db_default="", db_index=True, default="", editable=False),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
