"""Moves percentile results from "name=value" strings in `picks` to the `result` column."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# These have a result even if no string was needed to say what kind of xp they moved.
MOVES = ("allotted", "convert", "converted")
KINDS = ("raise", "check", "training", "day-xp", "same-day", "days-used", *MOVES)
NUMBERS = ("gain", "to", "training", "bonus", "skill", "chance", "day", "was_day")


def _typed(name: str, text: str) -> object:
    if name == "days":
        return [int(day) for day in text.split()]
    if name == "freed":
        return True
    return int(text) if name in NUMBERS else text


def _text(name: str, value: Any) -> str:
    if name == "days":
        return " ".join(map(str, value))
    return "yes" if name == "freed" else str(value)


def type_results(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("characters", "EntryRow").objects
    for pk, kind, picks in entries.filter(kind__in=KINDS).values_list("pk", "kind", "picks"):
        if picks or kind in MOVES:
            pairs = (pick.split("=", 1) for pick in picks)
            result = {name: _typed(name, text) for name, text in pairs}
            entries.filter(pk=pk).update(picks=[], result=result)
    # PostgreSQL alters no table with checks pending, and a restore migrates in one transaction.
    schema_editor.connection.check_constraints()


def untype_results(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    entries: Any = apps.get_model("characters", "EntryRow").objects
    for pk, paid, result in entries.filter(result__isnull=False).values_list(
        "pk", "paid", "result"
    ):
        # These may rightly be 0. Anything else that was empty was left out.
        always = ("skill", "chance") if paid is None else ("skill", "chance", "gain", "to")
        picks = [f"{n}={_text(n, value)}" for n, value in result.items() if value or n in always]
        entries.filter(pk=pk).update(picks=picks, result=None)
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("characters", "0004_entry_result")]

    operations = [migrations.RunPython(type_results, untype_results)]
