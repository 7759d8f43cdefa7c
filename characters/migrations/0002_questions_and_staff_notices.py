import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_questions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """What a waiting player has written since staff last wrote."""
    comments = apps.get_model("characters", "Comment").objects
    for character in apps.get_model("characters", "Character").objects.filter(has_question=True):
        talk = comments.filter(character=character, ruleset=character.ruleset_id)
        answered = talk.filter(from_staff=True).aggregate(last=models.Max("pk", default=0))["last"]
        talk.filter(pk__gt=answered).update(awaits_answer=True)
    # PostgreSQL alters no table with checks pending, and a restore migrates in one transaction.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0001_initial"),
        ("rulesapp", "0002_time_zone"),
    ]

    operations = [
        migrations.AddField(
            model_name="comment",
            name="awaits_answer",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="StaffNotice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="staff_notices",
                        to="characters.character",
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rulesapp.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["made_at", "pk"],
            },
        ),
        migrations.RunPython(mark_questions, migrations.RunPython.noop),
    ]
