"""Turning a stored ruleset into the rulebook that the engine reads."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from uuid import UUID

from rulesapp.catalogue.entries import Homebrew, NamedEntries
from rulesapp.engine.protocol import Rulebook
from rulesapp.games import engine_of
from rulesapp.models import Ruleset
from rulesapp.models.catalogue import stored_catalogue


@dataclass(frozen=True, slots=True)
class _CacheKey:
    game: str
    house_rules: str
    reviewed: bool
    # The version stands for the homebrew and the built-in rows. It is new whenever either changes.
    version: UUID
    homebrew: Homebrew = field(compare=False)


def rulebook_for(ruleset: Ruleset) -> Rulebook:
    rules = json.dumps(ruleset.house_rules)
    return _cached_rulebook(
        _CacheKey(ruleset.game, rules, ruleset.reviewed, ruleset.version, ruleset.homebrew)
    )


@lru_cache(maxsize=128)
def _cached_rulebook(stored: _CacheKey) -> Rulebook:
    engine = engine_of(stored.game)
    built_in = _cached_catalogue(stored.game, Ruleset.standard_one(stored.game).version)
    rules = engine.house_rules.model_validate_json(stored.house_rules)
    return engine.rulebook(built_in.with_homebrew(stored.homebrew), rules, stored.reviewed)


@lru_cache(maxsize=8)
def _cached_catalogue(game: str, version: UUID) -> NamedEntries:
    """The tables are read again only under a new `version`, which `loaddata` gives."""
    return stored_catalogue(game)
