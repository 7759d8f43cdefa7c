"""Checks that the GM rolls behind the screen. No player can tell of one until it is revealed."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaigns.models import Member
from characters.lifecycle.changes import require_unfrozen
from characters.models import Character
from characters.percentile.loading import LoadedCharacter
from characters.percentile.rolling import roll_dice
from characters.play.game_days import campaign_day
from characters.saving import save_character
from rulesapp.engine.builds import Entry
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.play import checks
from rulesapp.percentile.play.attempts import prepare_attempt
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.terms import Difficulty, SkillRef


def unseen_skills(book: Rulebook) -> list[Skill]:
    return [s for s in book.catalogue.skills.values() if "unseen" in s.tags and not s.knowledge]


def rollable_characters(member: Member) -> QuerySet[Character]:
    """Nothing can be kept from a GM about the character that they play."""
    return member.campaign.approved_characters.exclude(owner=member.user_id)


def roll_for(many: Sequence[LoadedCharacter], ref: SkillRef, difficulty: Difficulty) -> None:
    for loaded in many:
        day = campaign_day(loaded.character.ruleset, to_record=True)
        tried = prepare_attempt(loaded.sheet, ref, difficulty)
        entry = checks.unseen_check(loaded.sheet, tried, tried.rolled_by(roll_dice), day)
        save_character(loaded, hidden=(*loaded.hidden, entry))


def unrevealed_rolls(loaded: LoadedCharacter) -> list[Entry]:
    """Release 0.1.0 kept the rolls that were discarded."""
    return [entry for entry in loaded.hidden if entry.counts]


def reveal_roll(loaded: LoadedCharacter, entry: Entry) -> None:
    require_unfrozen(loaded)
    save_character(
        loaded,
        build=checks.reveal_check(loaded.sheet, entry),
        hidden=_hidden_without(loaded, entry),
    )


def discard_roll(loaded: LoadedCharacter, entry: Entry) -> None:
    save_character(loaded, hidden=_hidden_without(loaded, entry))


def _hidden_without(loaded: LoadedCharacter, entry: Entry) -> list[Entry]:
    return [other for other in loaded.hidden if other != entry]
