from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rulesapp"

    def ready(self) -> None:
        post_migrate.connect(load_fixtures_after_migrating, sender=self)


def load_fixtures_after_migrating(**kwargs: Any) -> None:
    from rulesapp.catalogue.install import load_changed_fixtures  # It needs the models to be ready.

    # The signal also follows a migration backwards, after which the fixtures fit no table.
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes(RulesConfig.name)):
        load_changed_fixtures()
