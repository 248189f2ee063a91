import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_guests_sharing_appeals"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyPuzzle",
            fields=[
                ("day", models.PositiveIntegerField(primary_key=True, serialize=False)),
                ("hand", models.TextField()),
                ("stream", models.TextField()),
                ("par", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="five_of_a_kind_times",
            field=models.PositiveSmallIntegerField(
                choices=[(1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5")],
                db_default=1,
                default=1,
                verbose_name="Five of a kind",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="five_of_a_kind_wins",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "0"), (1, "1"), (2, "2"), (3, "3")],
                db_default=1,
                default=1,
                verbose_name="Five of a kind",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="no_hogging",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="After a claim you must draw before you claim again, unless the card wins you the game.",
                verbose_name="No hogging",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="potion_copies",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "0"), (1, "1"), (2, "2"), (3, "3")],
                db_default=2,
                default=2,
                verbose_name="Potion",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="run_times",
            field=models.PositiveSmallIntegerField(
                choices=[(1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5")],
                db_default=1,
                default=1,
                verbose_name="Run",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="run_wins",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "0"), (1, "1"), (2, "2"), (3, "3")],
                db_default=1,
                default=1,
                verbose_name="Run",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="skull_copies",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "0"), (1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5"), (6, "6")],
                db_default=2,
                default=2,
                verbose_name="Skull",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="steal_1_copies",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "0"), (1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5"), (6, "6")],
                db_default=3,
                default=3,
                verbose_name="Steal 1",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="steal_2_copies",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "0"), (1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5"), (6, "6")],
                db_default=2,
                default=2,
                verbose_name="Steal 2",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="steal_3_copies",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "0"), (1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5"), (6, "6")],
                db_default=1,
                default=1,
                verbose_name="Steal 3",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="swap_card_copies",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "0"), (1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5"), (6, "6")],
                db_default=1,
                default=1,
                verbose_name="Swap a card",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="swap_hands_copies",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "0"), (1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5"), (6, "6")],
                db_default=1,
                default=1,
                verbose_name="Swap hands",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="throw_back",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="You may discard the card that you have just claimed.",
                verbose_name="Throwing back",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="unbeatable_run_times",
            field=models.PositiveSmallIntegerField(
                choices=[(1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5")],
                db_default=3,
                default=3,
                verbose_name="Unbeatable Run",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="unbeatable_run_wins",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "0"), (1, "1"), (2, "2"), (3, "3")],
                db_default=1,
                default=1,
                verbose_name="Unbeatable Run",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="origin",
            field=models.CharField(
                choices=[
                    ("hosted", "Opened by its host"),
                    ("play_now", "Play now"),
                    ("rematch", "Rematch"),
                    ("campaign", "Campaign"),
                ],
                default="hosted",
                max_length=16,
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
                    ("timed", "Timed"),
                ],
                default="first_to",
                max_length=16,
                verbose_name="Victory",
            ),
        ),
        migrations.CreateModel(
            name="Battle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stage", models.CharField(max_length=32)),
                ("stars", models.PositiveSmallIntegerField(null=True)),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="battle",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="battles",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rush",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField(db_index=True)),
                ("questions", models.JSONField()),
                ("answers", models.TextField(blank=True)),
                ("score", models.PositiveSmallIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rushes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DailyTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("time_zone", models.CharField(blank=True, max_length=64)),
                ("moves", models.TextField(blank=True)),
                ("finished", models.BooleanField(default=False)),
                ("cards", models.PositiveSmallIntegerField(null=True)),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tries",
                        to="games.dailypuzzle",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="daily_tries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "puzzle"), name="one_try_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="SavedHouse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=24)),
                ("options", models.JSONField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="houses",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "name"), name="house_named_once")
                ],
            },
        ),
    ]
