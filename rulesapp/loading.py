"""Putting the built-in rules into the database."""

from collections.abc import Iterable
from uuid import uuid4

from django.db import transaction

from rulesapp.engine import engines
from rulesapp.models import Ruleset
from rulesapp.models.catalogue import CatalogueRow, catalogue_models
from rulesapp.spec import Named


@transaction.atomic
def load_rules() -> int:
    """Add or update rows by key, and say how many. The same fixtures again write nothing."""
    total = 0
    for engine in engines():
        by_kind = engine.built_in().by_kind
        models = catalogue_models(engine.key)
        changed = sum(_load(model, by_kind[model.spec.kind].values()) for model in models)
        Ruleset.objects.get_or_create(game=engine.key, standard=True)
        if changed:
            # Each its own, since the rulebooks that processes keep are told apart by it.
            for pk in Ruleset.objects.filter(game=engine.key).values_list("pk", flat=True):
                Ruleset.objects.filter(pk=pk).update(version=uuid4())
        total += changed
    return total


def _load(model: type[CatalogueRow], specs: Iterable[Named]) -> int:
    rows, names = model._default_manager, model.spec_fields()
    stored = {row["key"]: row for row in rows.values(*names)}
    wanted = (spec.model_dump(mode="json", include=names) for spec in specs)
    outdated = [model(**fields) for fields in wanted if stored.get(fields["key"]) != fields]
    rows.bulk_create(
        outdated, update_conflicts=True, unique_fields=["key"], update_fields=names - {"key"}
    )
    return len(outdated)
