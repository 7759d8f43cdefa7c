from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def link_each_note_to_its_character(apps: Apps, schema_editor: object) -> None:
    notes: Any = apps.get_model("campaigns", "StaffNote").objects
    link = apps.get_model("campaigns", "NoteLink")
    link.objects.bulk_create(
        link(note_id=note, character_id=character)
        for note, character in notes.values_list("pk", "character")
    )
    notes.update(changed_at=F("made_at"))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0017_note_links")]

    operations = [migrations.RunPython(link_each_note_to_its_character, migrations.RunPython.noop)]
