"""Turns each line of the story's gear into a thing in the kit."""

from collections import defaultdict
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Max

MOST_THINGS = 100


def move_gear_to_kit(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    characters: Any = apps.get_model("characters", "Character").objects
    kit_row: Any = apps.get_model("characters", "KitRow")
    geared = characters.exclude(gear="").annotate(last=Max("kit__position", default=0))
    for pk, gear, last in geared.values_list("pk", "gear", "last"):
        lines = [line.strip() for line in gear.split("\n") if line.strip()]
        lines[MOST_THINGS - 1 :] = filter(None, ["\n".join(lines[MOST_THINGS - 1 :])])
        kit_row.objects.bulk_create(
            kit_row(character_id=pk, position=position, item={"kind": "thing", "name": line})
            for position, line in enumerate(lines, start=last + 1)
        )
    # PostgreSQL alters no table with checks pending, and a restore migrates in one transaction.
    schema_editor.connection.check_constraints()


def move_things_to_gear(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    characters: Any = apps.get_model("characters", "Character").objects
    things: Any = apps.get_model("characters", "KitRow").objects.filter(item__kind="thing")
    lines = defaultdict(list)
    for pk, item in things.values_list("character", "item"):
        lines[pk].append(item["name"])
    for pk, names in lines.items():
        characters.filter(pk=pk).update(gear="\n".join(names))
    things.delete()
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("characters", "0012_waiting_entries")]

    operations = [
        migrations.RunPython(move_gear_to_kit, move_things_to_gear),
        migrations.RemoveField(model_name="character", name="gear"),
    ]
