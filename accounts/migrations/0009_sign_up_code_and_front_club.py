from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_guests_host"),
    ]

    operations = [
        migrations.RenameField("sitesettings", "club_code", "sign_up_code"),
        migrations.AddField(
            model_name="sitesettings",
            name="front_club",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="guests",
            field=models.BooleanField(
                default=True,
                help_text="With no account or sign-up code, they can play bots, follow invitations and host private tables.",
                verbose_name="Allow guests",
            ),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="sign_up_code",
            field=models.CharField(blank=True, max_length=40, verbose_name="sign-up code"),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="sign_ups",
            field=models.CharField(
                choices=[
                    ("open", "Open to anyone"),
                    ("code", "With the sign-up code"),
                    ("closed", "Closed"),
                ],
                default="open",
                max_length=8,
                verbose_name="sign-ups",
            ),
        ),
    ]
