"""Works out a character's summary from its entries, and tells which stored ones are stale."""

from collections.abc import Callable, Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.games import campaign_games
from campaigns.models.summaries import Summary
from campaigns.roster.traits import Rating
from characters.loading import LoadedCharacter
from characters.models import Character
from characters.paper.codes import paper_code
from characters.purse.ledger import wealth_of

# These hold all the code that a summary follows from.
PACKAGES = ("campaigns", "characters", "rulesapp")
# Characters are loaded in batches of about this many entries, however long their histories are.
ENTRIES_IN_A_BATCH = 2000
# A character with no entries takes about as long as this many do.
ENTRIES_FOR_A_CHARACTER = 50


def _secrets_to_settle(loaded: LoadedCharacter) -> str:
    game = campaign_games()[loaded.character.ruleset.game]
    return "" if loaded.why_frozen else ", ".join(game.also_waits_for(loaded))


# This says how each of a `Summary`'s values is worked out.
VALUES: dict[str, Callable[[LoadedCharacter], Any]] = {
    "xp_unspent": lambda loaded: loaded.sheet.xp.unspent,
    "xp_earned": lambda loaded: loaded.engine.awards.xp_earned(loaded.sheet),
    "is_near_the_cap": lambda loaded: bool(loaded.sheet.xp.at_risk) and not loaded.why_frozen,
    "starting_wealth": lambda loaded: wealth_of(loaded).starting,
    "secrets_to_settle": _secrets_to_settle,
    "paper_code": paper_code,
}


def work_out_ratings(loaded: LoadedCharacter) -> list[Rating]:
    """List the ratings with the character's secrets and without, and mark those that differ."""
    ratings_of = campaign_games()[loaded.character.ruleset.game].ratings_of
    known = sorted(ratings_of(loaded.sheet))
    if not loaded.hidden:
        return known
    true = list(ratings_of(loaded.sheet_with_secrets))
    marked = [rating._replace(is_changed_by_secrets=rating not in true) for rating in known]
    secret = [rating._replace(is_secret=True) for rating in true if rating not in known]
    return sorted([*marked, *secret])


@cache
def source_digest() -> str:
    """This changes with the program, even between two installs of one release's number."""
    root, digest = Path(__file__).parents[2], sha256()
    for package in PACKAGES:
        for path in sorted((root / package).rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_text("utf-8").encode())
    return digest.hexdigest()[:16]


def with_stale_summaries(characters: QuerySet[Character]) -> QuerySet[Character]:
    """Keep those whose summary is stale or missing."""
    fresh = Summary.objects.filter(
        character=OuterRef("pk"),
        staff_revision=OuterRef("staff_revision"),
        rules_version=OuterRef("ruleset__version"),
        source_digest=source_digest(),
    )
    return characters.filter(~Exists(fresh))


def in_batches(characters: QuerySet[Character]) -> Iterator[list[UUID]]:
    batch: list[UUID] = []
    size = 0
    for pk, entries in characters.values_list("pk", "last_position"):
        batch.append(pk)
        size += ENTRIES_FOR_A_CHARACTER + entries
        if size >= ENTRIES_IN_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
