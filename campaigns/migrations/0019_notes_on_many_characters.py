from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0018_link_stored_notes")]

    operations = [
        migrations.RemoveField(model_name="staffnote", name="character"),
        migrations.AddField(
            model_name="staffnote",
            name="characters",
            field=models.ManyToManyField(
                related_name="+", through="campaigns.NoteLink", to="characters.character"
            ),
        ),
    ]
