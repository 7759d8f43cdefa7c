import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0008_jobs"),
        ("rulesapp", "0004_topics_and_keywords"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="income_settled_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="character",
            name="purse_change",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="character",
            name="purse_opening",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="kitrow",
            name="asked_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="kitrow",
            name="status",
            field=models.CharField(
                choices=[
                    ("approved", "approved"),
                    ("waiting", "not yet approved"),
                    ("declined", "declined"),
                ],
                default="approved",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="markrow",
            name="made_in",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="rulesapp.ruleset",
            ),
        ),
        migrations.AddField(
            model_name="markrow",
            name="payment",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="markrow",
            name="who",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddIndex(
            model_name="kitrow",
            index=models.Index(
                condition=models.Q(("status", "waiting")), fields=["character"], name="waiting_kit"
            ),
        ),
        migrations.AddIndex(
            model_name="markrow",
            index=models.Index(
                condition=models.Q(("payment__isnull", False)), fields=["payment"], name="payments"
            ),
        ),
    ]
