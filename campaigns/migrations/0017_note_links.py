import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0016_summaries"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="staffaction",
            name="kept_from",
            field=models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AlterField(
            model_name="staffnote",
            name="id",
            field=models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False),
        ),
        migrations.AlterField(
            model_name="staffnote", name="text", field=models.TextField(blank=True)
        ),
        migrations.AddField(
            model_name="staffnote", name="title", field=models.CharField(blank=True, max_length=80)
        ),
        migrations.AddField(
            model_name="staffnote", name="changed_at", field=models.DateTimeField(auto_now=True)
        ),
        migrations.AddField(
            model_name="staffnote",
            name="games",
            field=models.ManyToManyField(related_name="staff_notes", to="campaigns.gamenight"),
        ),
        migrations.CreateModel(
            name="NoteLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="campaigns.staffnote",
                    ),
                ),
            ],
        ),
    ]
