from django.apps.registry import Apps
from django.db import migrations, models


def make_staff_owners(apps: Apps, schema_editor: object) -> None:
    """All staff could change roles and settings until now, so all of them keep that power."""
    apps.get_model("campaigns", "Member").objects.filter(role="staff").update(role="owner")


def return_to_two_roles(apps: Apps, schema_editor: object) -> None:
    members = apps.get_model("campaigns", "Member").objects
    members.filter(role="owner").update(role="staff")
    members.filter(role="door").update(role="player")


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_taken_at_the_desk"),
    ]

    operations = [
        migrations.AlterField(
            model_name="member",
            name="role",
            field=models.CharField(
                choices=[
                    ("player", "Player"),
                    ("door", "Door"),
                    ("staff", "Staff"),
                    ("owner", "Owner"),
                ],
                default="player",
                max_length=10,
            ),
        ),
        migrations.RunPython(make_staff_owners, return_to_two_roles),
    ]
