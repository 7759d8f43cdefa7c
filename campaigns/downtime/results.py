"""What staff write, roll and attach for an action. Call these with the character locked."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.text import capfirst

from campaigns.downtime.games import downtime_game
from campaigns.models.downtime import LONGEST_RESULT, DowntimeAction
from campaigns.models.news import Topic
from campaigns.news.telling import tell_player
from characters import limits
from characters.forms import FormattedField, LineField, OverwritingForm, fingerprint
from characters.loading import AnyLoadedCharacter
from characters.purse.ledger import has_purse
from characters.saving import bump_revision
from rulesapp.engine.problems import Refused
from rulesapp.models import Ruleset

MOST_ROLLS = 20
MOST_XP = 100


def has_result(action: DowntimeAction, ruleset: Ruleset) -> bool:
    """Rolls that change the sheet are a result by themselves."""
    return bool(action.result or (action.rolls and downtime_game(ruleset).apply_rolls))


def is_outdated(action: DowntimeAction, ruleset: Ruleset) -> bool:
    """Whether the player has changed the action since its result was begun."""
    return has_result(action, ruleset) and not (action.is_answered or action.released_at)


def action_version(action: DowntimeAction) -> str:
    return fingerprint(repr((action.text, action.spent, sorted(action.choices.items()))))


def save_draft(loaded: AnyLoadedCharacter, action: DowntimeAction, **fields: Any) -> None:
    """A result that is outdated stays so until staff confirm it."""
    if action.released_at:
        raise Refused("released", "This result has just been released. Reload to correct it.")
    ruleset = loaded.character.ruleset
    was_outdated = is_outdated(action, ruleset)
    for name, value in fields.items():
        setattr(action, name, value)
    action.is_answered = has_result(action, ruleset) and not was_outdated
    action.answered_by = loaded.user
    action.save()
    bump_revision(loaded, staff_only=True)


def confirm_result(loaded: AnyLoadedCharacter, action: DowntimeAction, version: str) -> None:
    if version != action_version(action):
        raise Refused("changed", "The action has changed again. Read it once more.")
    action.is_answered = has_result(action, loaded.character.ruleset)
    save_draft(loaded, action)


def draft_fields(ruleset: Ruleset) -> dict[str, forms.Field]:
    """Return a field for each part of a draft that this game has, by the part's name."""
    engine = ruleset.engine
    fields: dict[str, forms.Field] = {
        "result": FormattedField(label="Result", max_length=LONGEST_RESULT, required=False),
        "xp": forms.IntegerField(
            label=capfirst(engine.xp_name), min_value=0, max_value=MOST_XP, required=False
        ),
        "money": forms.IntegerField(
            label="Credits",
            help_text="Minus for a cost.",
            min_value=-limits.MOST_MONEY,
            max_value=limits.MOST_MONEY,
            required=False,
        ),
        "item": LineField(label="Item", max_length=limits.NAME, required=False),
    }
    if not has_purse(ruleset):
        del fields["money"]
    return fields


def draft_part(action: DowntimeAction, part: str) -> str:
    """Return the part as its box shows it."""
    return action.item_name if part == "item" else str(getattr(action, part) or "")


class DraftForm(OverwritingForm):
    """Saves one part of a draft at a time, and only over the version that its writer began from."""

    CHANGED_ELSEWHERE = (
        "Someone else changed this while you were writing, so yours isn't saved yet. It now reads:"
    )

    def __init__(self, data: Any, *, loaded: AnyLoadedCharacter, action: DowntimeAction) -> None:
        super().__init__(data)
        self.loaded, self.action = loaded, action
        fields = draft_fields(loaded.character.ruleset)
        self.fields["part"] = forms.ChoiceField(choices=[(name, name) for name in fields])
        if (part := data.get("part")) in fields:
            self.fields["text"] = fields[part]
            self.stored = {"text": draft_part(action, part)}

    @property
    def version(self) -> str:
        return fingerprint(self.stored["text"])

    def changes_what_is_stored(self) -> bool:
        return bool(str(self.cleaned_data["text"] or "") != self.stored["text"])

    def clean(self) -> None:
        if not self.errors:
            super().clean()

    def save(self) -> None:
        part, value = self.cleaned_data["part"], self.cleaned_data["text"]
        if part == "item":
            value = {"name": value} if value else None
        elif value is None:
            value = 0
        save_draft(self.loaded, self.action, **{part: value})


class RollForm(forms.Form):
    """Each game has a subclass, whose template is drawn inside the action page's form."""

    def __init__(
        self, data: Any, *, loaded: AnyLoadedCharacter, action: DowntimeAction, asked: str = ""
    ) -> None:
        """`asked` names the roll that an unbound form is drawn for."""
        super().__init__(data, auto_id="roll-%s")
        self.loaded, self.action = loaded, action

    def rolls_after(self) -> list[dict[str, Any]]:
        """Roll the dice, and return all that the action then has."""
        raise NotImplementedError

    def save(self) -> None:
        if len(rolls := self.rolls_after()) > MOST_ROLLS:
            raise Refused("too-many", f"An action keeps {MOST_ROLLS} rolls at most.")
        save_draft(self.loaded, self.action, rolls=rolls)


class CorrectionForm(OverwritingForm):
    """Rewords a result that has been released. What it gave stays given."""

    CHANGED_ELSEWHERE = "Someone else has just corrected this. Reload to see theirs."

    result = FormattedField(label="The result as it should be", max_length=LONGEST_RESULT)

    def __init__(self, data: Any, *, loaded: AnyLoadedCharacter, action: DowntimeAction) -> None:
        super().__init__(data, stored={"result": action.result})
        self.loaded, self.action = loaded, action

    def clean(self) -> None:
        if self.action.released_at is None:
            raise forms.ValidationError("This result is still a draft.", code="draft")
        if not self.errors:
            super().clean()

    def save(self) -> None:
        if not self.changes_what_is_stored():
            return
        action, character = self.action, self.loaded.character
        action.result, action.corrected_at = self.cleaned_data["result"], timezone.now()
        action.save()
        words = f"A downtime result for {character.name} has been corrected."
        tell_player(character, Topic.DOWNTIME, words, action.players_url)
