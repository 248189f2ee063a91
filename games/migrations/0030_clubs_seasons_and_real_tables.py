import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.codes
import games.models.match
import games.models.share


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_sign_up_code_and_front_club"),
        ("accounts", "__first__"),
        ("games", "0029_lessons"),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.match.new_id,
                        editable=False,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=40, verbose_name="name")),
                ("about", models.TextField(blank=True, max_length=500, verbose_name="about")),
                (
                    "joining",
                    models.CharField(
                        choices=[
                            ("code", "With the club's code"),
                            ("request", "By request"),
                            ("open", "Open to anyone"),
                        ],
                        default="code",
                        max_length=8,
                        verbose_name="joining",
                    ),
                ),
                ("code", models.CharField(default=games.codes.new_code, max_length=6, unique=True)),
                ("time_zone", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(default=games.models.match.now)),
                ("closed_at", models.DateTimeField(editable=False, null=True)),
            ],
            options={
                "verbose_name": "club",
                "verbose_name_plural": "clubs",
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("typed_name", models.CharField(blank=True, max_length=40)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("visitor", "Visitor"),
                            ("in", "In"),
                            ("left", "Left"),
                            ("removed", "Removed"),
                        ],
                        default="visitor",
                        max_length=16,
                    ),
                ),
                ("expelled", models.BooleanField(db_default=False, default=False)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("member", "Member"),
                            ("organiser", "Organiser"),
                            ("owner", "Owner"),
                        ],
                        default="member",
                        max_length=16,
                    ),
                ),
                ("since", models.DateTimeField(default=games.models.match.now)),
                ("asked_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="games.club",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "club member",
                "verbose_name_plural": "club members",
                "constraints": [
                    models.UniqueConstraint(fields=("club", "user"), name="one_membership"),
                    models.UniqueConstraint(
                        condition=models.Q(("role", "owner")), fields=("club",), name="one_owner"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, verbose_name="name")),
                ("first_day", models.DateField(verbose_name="first day")),
                ("last_day", models.DateField(verbose_name="last day")),
                (
                    "best",
                    models.PositiveSmallIntegerField(default=8, verbose_name="nights that count"),
                ),
                ("is_over", models.BooleanField(default=False)),
                (
                    "due_at",
                    models.DateTimeField(db_index=True, default=games.models.match.now, null=True),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="games.club",
                    ),
                ),
            ],
            options={
                "verbose_name": "season",
                "verbose_name_plural": "seasons",
                "ordering": ["-first_day"],
            },
        ),
        migrations.CreateModel(
            name="Champion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="titles",
                        to="games.member",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="champions",
                        to="games.season",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("season", "member"), name="crowned_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Takeover",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=games.models.match.now)),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="takeovers",
                        to="games.entry",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="takeovers",
                        to="games.member",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="takeovers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("member", None), ("entry", None), _connector="XOR"),
                        name="takeover_of_one_thing",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="RealTable",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.match.new_id,
                        editable=False,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("created_at", models.DateTimeField(default=games.models.match.now)),
                ("counts_at", models.DateTimeField(null=True)),
                ("ruled", models.BooleanField(default=False)),
                ("annulled_at", models.DateTimeField(null=True)),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="real_tables",
                        to="games.round",
                    ),
                ),
            ],
            options={
                "verbose_name": "real table",
                "verbose_name_plural": "real tables",
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(db_index=True)),
                ("taken_at", models.DateTimeField(db_index=True, null=True)),
                ("sealed", models.TextField(editable=False)),
                ("host", models.CharField(max_length=255)),
                ("language", models.CharField(max_length=8)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("untried", "Untried"),
                            ("working", "Working"),
                            ("failing", "Failing"),
                            ("refused", "Refused"),
                            ("gone", "Gone"),
                            ("unusable", "Unusable"),
                        ],
                        default="untried",
                        max_length=16,
                    ),
                ),
                ("told", models.JSONField(default=list)),
                (
                    "club",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="webhook",
                        to="games.club",
                    ),
                ),
                (
                    "connected_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.member",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Bulletin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(max_length=32)),
                ("due_at", models.DateTimeField(db_index=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bulletins",
                        to="games.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PodiumLink",
            fields=[
                (
                    "key",
                    models.CharField(
                        default=games.models.share.new_key,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="podium_links",
                        to="games.club",
                    ),
                ),
                (
                    "night",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.tournament",
                    ),
                ),
                (
                    "season",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.season",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("night", None), ("season", None), _connector="XOR"),
                        name="link_to_one_podium",
                    )
                ],
            },
        ),
        migrations.RemoveConstraint(
            model_name="report",
            name="report_player_once",
        ),
        migrations.RemoveIndex(
            model_name="match",
            name="match_history",
        ),
        migrations.AddField(
            model_name="entry",
            name="in_person",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="no_phone",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="typed_name",
            field=models.CharField(blank=True, db_default="", max_length=40),
        ),
        migrations.AddField(
            model_name="match",
            name="members_only",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="placing",
            name="submission",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="report",
            name="club_id",
            field=models.CharField(blank=True, db_default="", editable=False, max_length=10),
        ),
        migrations.AddField(
            model_name="series",
            name="members_only",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="series",
            name="real_table_count",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="began_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="members_only",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="real_table_count",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="action",
            field=models.CharField(
                choices=[
                    ("dismiss", "Dismiss the report"),
                    ("uphold", "Close the report as already dealt with"),
                    ("hide", "Hide the message"),
                    ("unhide", "Show the message again"),
                    ("warn", "Warn the player"),
                    ("mute", "Mute the player"),
                    ("suspend", "Suspend the player"),
                    ("ban", "Ban the player"),
                    ("rename", "Rename the player"),
                    ("unmute", "Lift the mute"),
                    ("unsuspend", "Lift the suspension"),
                    ("unban", "Lift the ban"),
                    ("remove_title", "Remove the title"),
                    ("close_room", "Close the waiting room"),
                    ("repair", "Repair the match and try again"),
                    ("abort", "Abort the match"),
                    ("annul", "Annul the match"),
                    ("hold_rounds", "Hold the next round"),
                    ("resume_rounds", "Stop holding the next round"),
                    ("end_tournament", "End the tournament"),
                    ("remove_entry", "Remove the player from the tournament"),
                    ("restore_entry", "Let the player back into the tournament"),
                    ("correct_result", "Correct a result"),
                    ("settle_result", "Settle a real table’s result"),
                    ("turn_to_real", "Turn to real cards"),
                    ("take_back_round", "Take back a round"),
                    ("remove_reason", "Remove the reason"),
                    ("remove_name", "Remove the club’s name"),
                    ("remove_about", "Remove what the club says about itself"),
                    ("remove_member", "Remove the member from the club"),
                    ("restore_member", "Let the member back into the club"),
                    ("hand_on_club", "Hand the club on to the member"),
                    ("close_club", "Close the club"),
                    ("take_over", "Let the player take over a record"),
                    ("merge_names", "Merge two typed names"),
                    ("change_season", "Change or delete a season"),
                    ("add_webhook", "Connect a webhook"),
                    ("remove_webhook", "Remove the webhook"),
                    ("erase_name", "Erase the typed name"),
                    ("reset_link", "Make a password reset link"),
                    ("appoint", "Appoint as moderator"),
                    ("stand_down", "Stand down as moderator"),
                    ("delete", "Delete the account"),
                    ("fetch_backup", "Download a backup"),
                    ("hand_over", "Move the guest to another phone"),
                    ("guest_moved", "A guest moved to this account"),
                ],
                max_length=16,
                verbose_name="action",
            ),
        ),
        migrations.AlterField(
            model_name="correction",
            name="match",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="corrections",
                to="games.match",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("victory", "Played to the end"),
                    ("resignation", "Ended by resignation"),
                    ("void_games", "Ended after two void games"),
                    ("abandoned", "Abandoned"),
                    ("aborted", "Stopped with no result"),
                    ("out_of_time", "The round ran out of time"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("handled", "A moderator has dealt with your report. Thank you."),
                    ("answered", "A moderator has answered your appeal"),
                    ("hide", "A message of yours was hidden"),
                    ("unhide", "A message of yours is shown again"),
                    ("warn", "You were given a warning"),
                    ("mute", "You were muted"),
                    ("suspend", "Your account was suspended"),
                    ("ban", "Your account was banned"),
                    ("rename", "Your name was changed"),
                    ("unmute", "Your mute was lifted"),
                    ("unsuspend", "Your suspension was lifted"),
                    ("unban", "Your ban was lifted"),
                    ("remove_title", "A title of yours was removed"),
                    ("close_room", "Your waiting room was closed"),
                    ("abort", "A match of yours was stopped"),
                    ("annul", "A match of yours was annulled, and counts for nobody"),
                    ("hold_rounds", "Your tournament was put on hold"),
                    ("resume_rounds", "Your tournament is no longer on hold"),
                    ("end_tournament", "Your tournament was ended"),
                    ("remove_entry", "You were removed from a tournament"),
                    ("restore_entry", "You were let back into a tournament"),
                    ("remove_reason", "Your reason for correcting a result was removed"),
                    ("hand_over", "An organiser moved your tournament place to another phone"),
                    ("remove_name", "Your club’s name was removed"),
                    ("remove_about", "What your club says about itself was removed"),
                    ("remove_member", "You were removed from a club"),
                    ("restore_member", "You were let back into a club"),
                    ("hand_on_club", "Your club was handed on to another member"),
                    ("close_club", "Your club was closed"),
                    ("take_over", "An organiser gave your club record to another player"),
                    ("reset_link", "An admin made a link to reset your password"),
                    ("appoint", "You are now a moderator"),
                    ("stand_down", "You are no longer a moderator"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="placing",
            name="match",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="placings",
                to="games.match",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="cut_short",
            field=models.CharField(
                blank=True,
                choices=[
                    ("ended", "Ended"),
                    ("too_few", "Too Few"),
                    ("never_started", "Never Started"),
                    ("missed", "Missed"),
                    ("apart", "Apart"),
                ],
                db_default="",
                max_length=16,
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("message_id", None),
                    ("status", "open"),
                    models.Q(("category", "appeal"), _negated=True),
                ),
                fields=("reporter", "player", "match_id", "club_id"),
                name="report_player_once",
            ),
        ),
        migrations.AddField(
            model_name="bigscreen",
            name="club",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="club",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="tables",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="notification",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notifications",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="nights",
                to="games.club",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["club", "status"], name="match_of_club"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=[
                    "id",
                    "started_at",
                    "status",
                    "visibility",
                    "origin",
                    "spectators",
                    "ending",
                    "annulled_at",
                    "settled_at",
                    "turn_hours",
                    "victory",
                    "members_only",
                    "club",
                ],
                name="match_history",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="entries",
                to="games.member",
            ),
        ),
        migrations.AddField(
            model_name="correction",
            name="real_table",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="corrections",
                to="games.realtable",
            ),
        ),
        migrations.AddField(
            model_name="placing",
            name="real_table",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="placings",
                to="games.realtable",
            ),
        ),
    ]
