from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rulesapp"

    def ready(self) -> None:
        post_migrate.connect(_load_rules, sender=self)


def _load_rules(**kwargs: Any) -> None:
    from rulesapp.loading import load_rules
    from rulesapp.models import Ruleset

    # The signal also follows a migration that took the tables away.
    if Ruleset._meta.db_table in connection.introspection.table_names():
        load_rules()
