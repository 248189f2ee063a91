import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.share


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_guests_and_site_settings"),
        ("games", "0006_consent_and_renewal"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Share",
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
                ("created_at", models.DateTimeField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="report",
            name="report_player_once",
        ),
        migrations.AddField(
            model_name="match",
            name="bars_guests",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Only registered players may sit or watch.",
                verbose_name="No guests",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="guests_may_type",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Otherwise they have only the quick phrases.",
                verbose_name="Let guests type in chat",
            ),
        ),
        migrations.AddField(
            model_name="notificationpreferences",
            name="mail_report",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="notificationpreferences",
            name="push_report",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="report",
            name="sanction",
            field=models.OneToOneField(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="appeal",
                to="accounts.sanction",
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
                    ("remove_title", "Your table’s title was removed"),
                    ("close_room", "Your waiting room was closed"),
                    ("abort", "A match of yours was stopped"),
                    ("annul", "A match of yours was annulled, and counts for nobody"),
                    ("reset_link", "An admin made a link to reset your password"),
                    ("appoint", "You are now a moderator"),
                    ("stand_down", "You are no longer a moderator"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="notification",
            name="kind",
            field=models.CharField(
                choices=[
                    ("turn", "Turn"),
                    ("deadline", "Deadline"),
                    ("invitation", "Invitation"),
                    ("ended", "Ended"),
                    ("report", "Report"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="notification",
            name="match",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notifications",
                to="games.match",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="category",
            field=models.CharField(
                choices=[
                    ("abuse", "Insults or harassment"),
                    ("spam", "Spam"),
                    ("name", "An offensive name or title"),
                    ("cheating", "Cheating or spoiling the game"),
                    ("other", "Something else"),
                    ("appeal", "An appeal"),
                ],
                max_length=16,
                verbose_name="category",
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
                fields=("reporter", "player", "match_id"),
                name="report_player_once",
            ),
        ),
        migrations.AddField(
            model_name="share",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="shares", to="games.match"
            ),
        ),
        migrations.AddField(
            model_name="share",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="shares",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="share",
            constraint=models.UniqueConstraint(fields=("match", "user"), name="share_once"),
        ),
    ]
