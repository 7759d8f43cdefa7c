"""Handing in, changing and withdrawing an action, with the campaign and the character locked."""

from typing import Any, ClassVar

from django import forms
from django.utils.text import capfirst

from campaigns.downtime.games import downtime_game
from campaigns.downtime.reading import heading_of
from campaigns.downtime.spending import acting_characters, balances_of
from campaigns.models.downtime import LONGEST_ACTION, Downtime, DowntimeAction
from campaigns.team.own_characters import is_played_by
from characters.forms import FormattedField, OverwritingForm
from characters.loading import Access, AnyLoadedCharacter
from characters.saving import bump_revision
from rulesapp.engine.downtime import Means, check_affordable
from rulesapp.engine.problems import Refused


def why_closed(viewer: Access, downtime: Downtime) -> str:
    """Say why the viewer can't change this character's actions, or return "" if they can."""
    character = viewer.character
    if not viewer.is_keeper:
        return f"Only its player can choose what {character.name} does."
    if downtime.released_at:
        return "The results of this downtime have been released."
    if not acting_characters(downtime.campaign).contains(character):
        return viewer.why_frozen or "Only a player's character that is approved can act."
    # Staff may still be typing in what came on paper.
    if downtime.is_open or (
        viewer.as_staff and viewer.user and not is_played_by(character, viewer.user.pk)
    ):
        return ""
    return f"This downtime closed on {downtime.deadline_in_words}."


class ActionForm(OverwritingForm):
    """It is valid only if the sheet can pay for the action. A game's subclass may ask for more."""

    CHANGED_ELSEWHERE = (
        "This action was changed somewhere else while you had it open. "
        "Send yours again to put it in its place, or reload to see the other."
    )
    # The values of these fields are stored as the action's `choices`.
    CHOICES: ClassVar[tuple[str, ...]] = ()

    spent = forms.IntegerField(min_value=1, initial=1, required=False, widget=forms.HiddenInput)
    text = FormattedField(
        label="What do you do, and what do you hope for?",
        max_length=LONGEST_ACTION,
        widget=forms.Textarea(attrs={"rows": 6}),
    )

    def __init__(
        self,
        data: Any,
        *,
        loaded: AnyLoadedCharacter,
        downtime: Downtime,
        means_key: str,
        action: DowntimeAction | None = None,
    ) -> None:
        stored = {"spent": action.spent, "text": action.text, **action.choices} if action else {}
        super().__init__(data, stored=stored)
        self.loaded, self.downtime, self.action = loaded, downtime, action
        found = balances_of([loaded], downtime, leaving_out=action.pk if action else None)
        self.balance = found[loaded.character.pk].get(means_key)
        if self.balance and self.balance.means.is_divisible:
            most = max(self.balance.left, action.spent if action else 0)
            self.fields["spent"].label = capfirst(f"{self.balance.means.unit}s to spend")
            self.fields["spent"].widget = forms.Select(choices=[(n, n) for n in range(1, most + 1)])

    @property
    def why_not_offered(self) -> str:
        """Say why nothing that is typed could be handed in, or return ""."""
        try:
            if self.action is None:
                check_affordable(self.balance, 1)
        except Refused as refused:
            return why_closed(self.loaded, self.downtime) or str(refused)
        return why_closed(self.loaded, self.downtime)

    def clean_spent(self) -> int:
        return self.cleaned_data["spent"] or 1

    def name_and_group(self, means: Means) -> tuple[str, str]:
        """Return what staff list the action under. Raise `Refused` if its choices are not legal."""
        return means.name, means.group

    def clean(self) -> None:
        if why := why_closed(self.loaded, self.downtime):
            raise forms.ValidationError(why, code="closed")
        if self.errors:
            return
        try:
            means = self._means_that_pays()
            self._name, self._group = self.name_and_group(means)
        except Refused as refused:
            raise forms.ValidationError(str(refused), code=refused.problem.code) from refused
        self._means = means
        if self.action:
            super().clean()

    def save(self) -> DowntimeAction:
        if self.action and not self.changes_what_is_stored():
            return self.action
        data, means, character = self.cleaned_data, self._means, self.loaded.character
        action = self.action or DowntimeAction(downtime=self.downtime, character=character)
        choices = {name: data[name] for name in self.CHOICES}
        is_other_attempt = (action.spent, action.choices) != (data["spent"], choices)
        if is_other_attempt and downtime_game(character.ruleset).apply_rolls:
            action.rolls = []
        action.means_key, action.means_name, action.group = means.key, self._name, self._group
        action.unit = means.unit if means.is_divisible else ""
        action.spent, action.choices, action.text = data["spent"], choices, data["text"]
        action.is_answered = False
        action.save()
        # Other players' pages poll with the player's revision, and must not learn of an action.
        bump_revision(self.loaded, staff_only=True)
        return action

    def _means_that_pays(self) -> Means:
        """An action that asks for no more than before stands, even if its boon has been lost."""
        action, wanted = self.action, self.cleaned_data["spent"]
        if action and wanted <= action.spent:
            name, unit = action.means_name, action.unit
            return Means(action.means_key, name, action.group, wanted, unit, bool(unit))
        return check_affordable(self.balance, wanted)


def withdraw_action(loaded: AnyLoadedCharacter, action: DowntimeAction) -> None:
    """A result that staff had begun becomes a notice, so that their words are not lost."""
    if why := why_closed(loaded, action.downtime):
        raise Refused("closed", why)
    if action.result:
        text = (
            f"This downtime action was withdrawn. {heading_of(action)}: {action.text}\n"
            f"Its result was to be: {action.result}"
        )
        loaded.character.staff_notices.create(ruleset=loaded.character.ruleset, text=text)
    action.delete()
    bump_revision(loaded, staff_only=True)
