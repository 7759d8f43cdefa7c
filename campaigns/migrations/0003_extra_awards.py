from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_claims_rebuilds_and_removals"),
        ("characters", "0002_questions_and_staff_notices"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="attendanceaward",
            name="one_award_a_game",
        ),
        migrations.AddField(
            model_name="attendanceaward",
            name="extra",
            field=models.BooleanField(default=False),
        ),
        migrations.AddConstraint(
            model_name="attendanceaward",
            constraint=models.UniqueConstraint(
                condition=models.Q(("extra", False)),
                fields=("game", "character"),
                name="one_award_a_game",
            ),
        ),
    ]
