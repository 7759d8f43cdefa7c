from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_remembered_mapping")]

    operations = [migrations.RenameModel("Game", "GameNight")]
