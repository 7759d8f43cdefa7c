"""Sums up the stored purses, and starts income with the month of the upgrade."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from rulesapp.time_zones import zone_in_force

SIGNS = {"income": 1, "receive": 1, "gain": 1, "pay": -1, "loss": -1}


def count_purses(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    characters: Any = apps.get_model("characters", "Character").objects
    marks: Any = apps.get_model("characters", "MarkRow").objects
    standing = marks.exclude(pk__in=marks.exclude(undoes=None).values("undoes"))
    openings: dict[object, int] = {}
    changes: Counter[object] = Counter()
    for pk, kind, amount in standing.values_list("character", "kind", "amount"):
        if kind == "opening":
            openings.setdefault(pk, amount)
        changes[pk] += SIGNS.get(kind, 0) * amount
    for pk, change in changes.items():
        characters.filter(pk=pk).update(purse_opening=openings.get(pk), purse_change=change)

    for ruleset in apps.get_model("rulesapp", "Ruleset").objects.filter(reviewed=True):
        cast = characters.filter(ruleset=ruleset).exclude(state="applying")
        marks.filter(character__in=cast).update(made_in=ruleset)
        # This month's income could still have been taken by hand, so it is owed. No earlier one is.
        now = timezone.localtime(timezone=zone_in_force(True, ruleset.time_zone))
        last_month = now.replace(day=1, hour=12) - timedelta(days=1)
        cast.update(income_settled_at=Greatest(F("created_at"), Value(last_month)))
    # PostgreSQL alters no table with checks pending, and a restore migrates in one transaction.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("characters", "0009_ledger_and_kit_approval")]

    operations = [migrations.RunPython(count_purses, migrations.RunPython.noop)]
