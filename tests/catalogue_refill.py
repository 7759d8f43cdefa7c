"""An app for the tests alone, which puts the catalogues back quickly after a flush.

Every transactional test ends with a flush. `loaddata` saves one row at a time, and would add a
third of a second to each. So the rows that it first loaded are kept, and inserted in bulk.
"""

from django.apps import AppConfig, apps
from django.db import transaction
from django.db.models.signals import post_migrate

from rulesapp.apps import load_fixtures_after_migrating


class CatalogueRefillConfig(AppConfig):
    name = "tests"
    first_rows = None

    def ready(self):
        rulesapp = apps.get_app_config("rulesapp")
        post_migrate.disconnect(load_fixtures_after_migrating, sender=rulesapp)
        post_migrate.connect(self.load_or_refill, sender=rulesapp)

    def load_or_refill(self, sender, plan=None, **kwargs):
        is_flush = plan is None
        if is_flush and self.first_rows:
            with transaction.atomic():
                for model, rows in self.first_rows.items():
                    model.objects.bulk_create(model(**row) for row in rows)
        else:
            load_fixtures_after_migrating()
            self.first_rows = self.first_rows or {m: read_rows(m) for m in sender.get_models()}


def read_rows(model):
    names = {field.name for field in model._meta.fields} - {"id", "version"}
    return list(model.objects.order_by("pk").values(*names))
