import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """Two models get new Python names. Their tables and columns are named first, and so stay."""

    dependencies = [
        ("games", "0002_breakdown"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelTable("Guest", "games_guest"),
        migrations.AlterModelTable("Leave", "games_leave"),
        migrations.RenameModel("Guest", "Admission"),
        migrations.RenameModel("Leave", "Holiday"),
        # Or SQLite would copy the tables, to end with the same ones.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("admission", "standing", "status"),
                migrations.AlterField(
                    "admission",
                    "status",
                    models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("admitted", "Admitted"),
                            ("declined", "Declined"),
                            ("kicked", "Kicked"),
                        ],
                        db_column="standing",
                        max_length=16,
                    ),
                ),
                migrations.AlterField(
                    "admission",
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="admissions",
                        to="games.match",
                    ),
                ),
                migrations.AlterField(
                    "admission",
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="admissions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                migrations.AlterField(
                    "holiday",
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="holidays",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ]
        ),
    ]
