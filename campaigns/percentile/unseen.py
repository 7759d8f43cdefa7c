"""Checks that the GM rolls unseen. No player can tell of one until it is revealed."""

from typing import Any
from uuid import UUID

from django import forms
from django.db.models import QuerySet

from campaigns.models import Member
from characters.lifecycle.changes import require_unfrozen
from characters.loading import load_as_staff
from characters.models import Character
from characters.percentile.loading import LoadedCharacter, book_of, own
from characters.percentile.play.forms import DifficultyField
from characters.percentile.rolling import roll_dice
from characters.play.game_days import campaign_day
from characters.saving import save_character
from rulesapp.engine.builds import Entry
from rulesapp.engine.problems import Refused
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.play import checks
from rulesapp.percentile.play.attempts import prepare_attempt
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.terms import SkillRef


def unseen_skills(book: Rulebook) -> list[Skill]:
    return [s for s in book.catalogue.skills.values() if "unseen" in s.tags and not s.knowledge]


def rollable_characters(member: Member) -> QuerySet[Character]:
    """Nothing can be kept from a GM about the character that they play."""
    return member.campaign.approved_characters.exclude(owner=member.user_id)


class UnseenRollForm(forms.Form):
    def __init__(self, data: Any, *, member: Member) -> None:
        super().__init__(data)
        self.member = member
        skills = [(s.key, s.name) for s in unseen_skills(book_of(member.campaign.ruleset))]
        self.fields["skill"] = forms.ChoiceField(label="Skill", choices=skills)
        self.fields["difficulty"] = DifficultyField()
        self.fields["characters"] = forms.ModelMultipleChoiceField(
            rollable_characters(member),
            label="For whom",
            error_messages={
                "required": "Tick at least one character.",
                "invalid_choice": "A ticked character is no longer in play here. Check the list.",
            },
        )

    def save(self) -> None:
        data = self.cleaned_data
        for loaded in map(own, load_as_staff(data["characters"], self.member.user, lock=True)):
            day = campaign_day(loaded.character.ruleset, to_record=True)
            tried = prepare_attempt(loaded.sheet, SkillRef(data["skill"]), data["difficulty"])
            entry = checks.unseen_check(
                loaded.sheet, tried, tried.roll_remaining_dice(roll_dice), day
            )
            save_character(loaded, hidden=(*loaded.hidden, entry))


def unrevealed_rolls(loaded: LoadedCharacter) -> list[Entry]:
    """Release 0.1.0 stored discarded rolls too, and those are left out."""
    return [entry for entry in loaded.hidden if entry.counts]


def reveal_or_discard(loaded: LoadedCharacter, entry_id: UUID, *, discard: bool) -> None:
    """The same request a second time does nothing, and the opposite one is refused."""
    entry = next((each for each in unrevealed_rolls(loaded) if each.id == entry_id), None)
    if entry is None:
        was_revealed = loaded.entry(entry_id) is not None
        if discard == was_revealed:
            fate = "revealed" if was_revealed else "discarded"
            raise Refused("settled", f"That check has already been {fate}.")
        return
    others = [other for other in loaded.hidden if other != entry]
    if discard:
        save_character(loaded, hidden=others)
    else:
        require_unfrozen(loaded)
        save_character(loaded, build=checks.reveal_check(loaded.sheet, entry), hidden=others)
