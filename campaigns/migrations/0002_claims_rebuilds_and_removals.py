import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_claimed_and_replaced(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A claim left its code behind, and a rebuild left its link to the old sheet."""
    dossiers = apps.get_model("campaigns", "Dossier").objects
    dossiers.exclude(claim_code="").exclude(character__owner=None).update(claimed=True)
    characters = apps.get_model("characters", "Character").objects
    rebuilds = characters.filter(state__in=("approved", "retired"), rebuild_of__isnull=False)
    for new in rebuilds.order_by("created_at"):
        campaign = new.ruleset.campaign
        old, _ = dossiers.update_or_create(
            campaign=campaign, character=new.rebuild_of, defaults={"replaced": True}
        )
        dossiers.filter(campaign=campaign, character=new).update(claimed=old.claimed)
    # PostgreSQL alters no table with checks pending, and a restore migrates in one transaction.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="dossier",
            name="claimed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="dossier",
            name="copied",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="dossier",
            name="replaced",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "user"), name="removed_once")
                ],
            },
        ),
        migrations.RunPython(mark_claimed_and_replaced, migrations.RunPython.noop),
    ]
