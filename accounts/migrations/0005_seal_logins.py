"""Sessions and two-factor keys, from the form that a reader could use to the one that none can."""

import zlib
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.core.signing import Signer
from django.db import migrations

from accounts import exposed_logins, sessions
from accounts.two_factor import keys


class Unchecked(Signer):
    """A restore migrates before it has the old site's secret key, and the rows are our own."""

    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(":")[0]


def seal_sessions(apps: Any, schema_editor: Any) -> None:
    Session = apps.get_model("sessions", "Session")
    sealed = []
    for row in Session.objects.all():
        try:
            data = Unchecked().unsign_object(row.session_data)
        except (ValueError, zlib.error):
            continue  # Django took such a row for an empty session
        data.pop("_session_expiry", None)  # so that it takes today's length
        if SESSION_KEY in data:
            data[exposed_logins.MARK] = True
        row.session_data = sessions.pack(row.session_key, data)
        row.session_key = sessions.digest(row.session_key)
        sealed.append(row)
    Session.objects.all().delete()
    Session.objects.bulk_create(sealed, batch_size=200)


def seal_authenticators(apps: Any, schema_editor: Any) -> None:
    for row in apps.get_model("mfa", "Authenticator").objects.all():
        for name in row.data.keys() & {"secret", "seed"}:
            row.data[name] = keys.encrypt(row.data[name])
        row.save(update_fields=["data"])


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_guests_and_site_settings"),
        ("mfa", "0003_authenticator_type_uniq"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(seal_sessions, migrations.RunPython.noop),
        migrations.RunPython(seal_authenticators, migrations.RunPython.noop),
    ]
