from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_staff_limits"),
    ]

    operations = [
        migrations.AddField(
            model_name="ratingchange",
            name="played",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="unearned",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="tally",
            name="place",
            field=models.PositiveSmallIntegerField(null=True),
        ),
    ]
