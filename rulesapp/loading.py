"""Putting the built-in rules into the database."""

from uuid import uuid4

from django.db import transaction

from rulesapp.jidian.fixtures import built_in
from rulesapp.jidian.rulebook import GAME
from rulesapp.models import Ruleset
from rulesapp.models.jidian import CATALOGUE_MODELS


@transaction.atomic
def load_rules() -> int:
    """Add or update rows by key, and say how many. The same fixtures again write nothing."""
    changed = 0
    for kind, model in CATALOGUE_MODELS.items():
        rows = model._default_manager
        stored = {row["key"]: row for row in rows.values(*model.spec.model_fields)}
        wanted = (spec.model_dump(mode="json") for spec in built_in().by_kind[kind].values())
        outdated = [model(**fields) for fields in wanted if stored.get(fields["key"]) != fields]
        rows.bulk_create(
            outdated,
            update_conflicts=True,
            unique_fields=["key"],
            update_fields=[name for name in model.spec.model_fields if name != "key"],
        )
        changed += len(outdated)
    Ruleset.objects.get_or_create(game=GAME, standard=True)
    if changed:
        Ruleset.objects.filter(game=GAME).update(version=uuid4())
    return changed
