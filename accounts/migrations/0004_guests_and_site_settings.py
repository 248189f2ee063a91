from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_guests_out_of_a_site_in_use(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Until its owner chooses. A new site has no row, and so lets them in."""
    database = editor.connection.alias
    if apps.get_model("accounts", "User").objects.using(database).exists():
        apps.get_model("accounts", "SiteSettings").objects.using(database).create(guests=False)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_plain_name"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="is_guest",
            field=models.BooleanField(
                db_default=False, default=False, editable=False, verbose_name="guest"
            ),
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        default="Frenetic Village", max_length=30, verbose_name="name"
                    ),
                ),
                (
                    "contact",
                    models.EmailField(
                        blank=True,
                        help_text="Anyone can read it, at the foot of a page.",
                        max_length=254,
                        verbose_name="contact address",
                    ),
                ),
                (
                    "sign_ups",
                    models.CharField(
                        choices=[
                            ("open", "Open to anyone"),
                            ("code", "With the club code"),
                            ("closed", "Closed"),
                        ],
                        default="open",
                        max_length=8,
                        verbose_name="sign-ups",
                    ),
                ),
                (
                    "club_code",
                    models.CharField(blank=True, max_length=40, verbose_name="club code"),
                ),
                (
                    "guests",
                    models.BooleanField(
                        default=True,
                        help_text="With no account or club code, they can play bots and follow invitations.",
                        verbose_name="Allow guests",
                    ),
                ),
                (
                    "staff_two_factor",
                    models.BooleanField(
                        default=False, verbose_name="Require two-factor log-in of staff"
                    ),
                ),
                (
                    "announcement_en",
                    models.CharField(blank=True, max_length=200, verbose_name="English"),
                ),
                (
                    "announcement_es",
                    models.CharField(blank=True, max_length=200, verbose_name="Español"),
                ),
                (
                    "announcement_ko",
                    models.CharField(blank=True, max_length=200, verbose_name="한국어"),
                ),
                ("announcement_number", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "privacy_en",
                    models.TextField(blank=True, max_length=12000, verbose_name="English"),
                ),
                (
                    "privacy_es",
                    models.TextField(blank=True, max_length=12000, verbose_name="Español"),
                ),
                (
                    "privacy_ko",
                    models.TextField(blank=True, max_length=12000, verbose_name="한국어"),
                ),
                (
                    "terms_en",
                    models.TextField(blank=True, max_length=12000, verbose_name="English"),
                ),
                (
                    "terms_es",
                    models.TextField(blank=True, max_length=12000, verbose_name="Español"),
                ),
                ("terms_ko", models.TextField(blank=True, max_length=12000, verbose_name="한국어")),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
                "default_permissions": ["change"],
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site")
                ],
            },
        ),
        migrations.RunPython(keep_guests_out_of_a_site_in_use, migrations.RunPython.noop),
    ]
