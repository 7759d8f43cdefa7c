import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("characters", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="dossier",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="dossiers",
                to="characters.character",
            ),
        ),
        migrations.AddField(
            model_name="lastprinted",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="printed",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="lastprinted",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="characters.character",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="active_character",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="characters.character",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="members",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="pack",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="packs",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="packline",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="characters.character",
            ),
        ),
        migrations.AddField(
            model_name="packline",
            name="pack",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="lines",
                to="campaigns.pack",
            ),
        ),
        migrations.AddField(
            model_name="scene",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="scenes",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="scene",
            name="cast",
            field=models.ManyToManyField(related_name="+", to="characters.character"),
        ),
        migrations.AddField(
            model_name="staffnote",
            name="author",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="staffnote",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="staff_notes",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="staffnote",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="characters.character",
            ),
        ),
        migrations.AddConstraint(
            model_name="dossier",
            constraint=models.UniqueConstraint(
                fields=("campaign", "character"), name="one_dossier_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="lastprinted",
            constraint=models.UniqueConstraint(
                fields=("campaign", "character"), name="last_printed_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("campaign", "user"), name="member_once"),
        ),
    ]
