from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rulesapp", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="ruleset",
            name="time_zone",
            field=models.CharField(blank=True, max_length=64),
        ),
    ]
