"""Lets the unsubscribe links that are already sent work until their reader's address changes."""

from typing import Any
from zlib import crc32

from django.db import migrations, models


def note_addresses(apps: Any, schema_editor: object) -> None:
    preferences = apps.get_model("games", "NotificationPreferences")
    confirmed = apps.get_model("account", "EmailAddress").objects.filter(verified=True)
    addresses = dict(confirmed.order_by("-pk").values_list("user", "email"))
    preferences.objects.bulk_create(
        [
            preferences(user_id=user_id, old_links_checksum=f"{crc32(address.encode()):08x}")
            for user_id, address in addresses.items()
        ],
        batch_size=500,
        update_conflicts=True,
        unique_fields=["user"],
        update_fields=["old_links_checksum"],
    )


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("games", "0016_guest_moved"),
    ]

    operations = [
        migrations.AddField(
            model_name="notificationpreferences",
            name="old_links_checksum",
            field=models.CharField(db_default="", default="", editable=False, max_length=8),
        ),
        migrations.RunPython(note_addresses, migrations.RunPython.noop),
    ]
