from django.db import migrations, models


class Migration(migrations.Migration):
    """Labels and choices, for the form that now follows from the model. No column changes."""

    dependencies = [
        ("games", "0003_admission_holiday"),
    ]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="allows_leave",
            field=models.BooleanField(
                default=True,
                help_text="Players can stop their clocks for up to 14 days a year.",
                verbose_name="Allow holidays",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="allows_programs",
            field=models.BooleanField(
                default=False,
                help_text="Other people’s programs may take a seat.",
                verbose_name="Allow bot accounts",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="claims",
            field=models.CharField(
                choices=[("race", "Race"), ("sealed", "Sealed")],
                default="race",
                max_length=16,
                verbose_name="Claims",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="deck_copies",
            field=models.PositiveSmallIntegerField(
                choices=[(1, "1"), (2, "2")], default=1, verbose_name="Copies of each race card"
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="deck_highest",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (1, "1"),
                    (2, "2"),
                    (3, "3"),
                    (4, "4"),
                    (5, "5"),
                    (6, "6"),
                    (7, "7"),
                    (8, "8"),
                    (9, "9"),
                    (10, "10"),
                    (11, "11"),
                    (12, "12"),
                ],
                default=12,
                verbose_name="Highest number",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="deck_lowest",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (1, "1"),
                    (2, "2"),
                    (3, "3"),
                    (4, "4"),
                    (5, "5"),
                    (6, "6"),
                    (7, "7"),
                    (8, "8"),
                    (9, "9"),
                    (10, "10"),
                    (11, "11"),
                    (12, "12"),
                ],
                default=1,
                verbose_name="Lowest number",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="rated",
            field=models.BooleanField(default=False, verbose_name="Rated"),
        ),
        migrations.AlterField(
            model_name="match",
            name="seat_count",
            field=models.PositiveSmallIntegerField(
                choices=[(2, "2"), (3, "3"), (4, "4"), (5, "5"), (6, "6"), (7, "7"), (8, "8")],
                default=4,
                verbose_name="Seats",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="turn_seconds",
            field=models.PositiveIntegerField(
                choices=[(15, "15 s"), (30, "30 s"), (60, "60 s"), (120, "120 s")],
                default=30,
                verbose_name="Turn clock",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="victory",
            field=models.CharField(
                choices=[
                    ("first_to", "Most wins"),
                    ("lowest_score", "Lowest score"),
                    ("race_to", "Race for points"),
                ],
                default="first_to",
                max_length=16,
                verbose_name="Victory",
            ),
        ),
    ]
