"""From a stored ruleset to the rulebook that the engine reads."""

import json
from functools import lru_cache
from uuid import UUID

from rulesapp.jidian.catalogue import Catalogue
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.models import Ruleset
from rulesapp.models.jidian import CATALOGUE_MODELS


def rulebook_for(ruleset: Ruleset) -> Rulebook:
    return _rulebook(ruleset.version, json.dumps(ruleset.house_rules), ruleset.reviewed)


@lru_cache(maxsize=32)
def _rulebook(version: UUID, house_rules: str, reviewed: bool) -> Rulebook:
    """Kept by each process. `version` is there for the cache: it changes with the rows."""
    rows = (row for model in CATALOGUE_MODELS.values() for row in model._default_manager.all())
    catalogue = Catalogue(row.as_spec() for row in rows)
    return Rulebook(catalogue, HouseRules.model_validate_json(house_rules), reviewed)
