from typing import Any, NamedTuple
from uuid import UUID

from django import forms

from campaigns.cast import list_cast
from campaigns.in_play import played_ids
from campaigns.models import Campaign
from campaigns.models.nights import GameNight
from campaigns.models.pack import Pack
from campaigns.pack import making
from campaigns.rsvp.answers import answers_by_player
from campaigns.slips.players import Players
from characters.paper.typesetting import Size

MOST_SPARES = 50
CHOSEN, COMING, NOT_AWAY, IN_PLAY = "chosen", "coming", "not-away", "in-play"


class Group(NamedTuple):
    label: str
    ids: set[UUID]


class PackForm(forms.Form):
    who = forms.CharField(required=False)
    # These were ticked on the roster.
    characters = forms.TypedMultipleChoiceField(
        coerce=UUID,
        required=False,
        error_messages={"invalid_choice": "One of them is no longer in the campaign."},
    )
    size = forms.ChoiceField(label="Paper", choices=Size.choices)
    spares = forms.IntegerField(label="Blank spares", min_value=0, max_value=MOST_SPARES, initial=3)
    with_news = forms.BooleanField(required=False, initial=True)
    only_changed = forms.BooleanField(required=False)

    def __init__(self, *args: Any, campaign: Campaign, game: GameNight | None, **more: Any) -> None:
        super().__init__(*args, **more)
        self.campaign, self.game, self.cast = campaign, game, list_cast(campaign)
        field = self.fields["characters"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(line.id, "") for line in self.cast]

    def groups(self, chosen: set[UUID]) -> dict[str, Group]:
        """List whom the pack could be for, the likeliest first. None of the groups is empty."""
        playing, groups = played_ids(self.campaign), {CHOSEN: Group("Those that you chose", chosen)}
        answers = answers_by_player(self.game, Players(self.campaign)) if self.game else {}
        said = [(it.coming, it.character.pk) for it in answers.values() if it.character]
        if any(coming is not None for coming, _ in said):
            groups[COMING] = Group("Those who are coming", {pk for yes, pk in said if yes})
            not_away = {pk for coming, pk in said if coming is not False}
            groups[NOT_AWAY] = Group("All but those who said no", not_away)
        groups[IN_PLAY] = Group("Everyone in play", playing)
        return {key: group for key, group in groups.items() if group.ids}

    def clean(self) -> None:
        if self.errors:
            return
        groups = self.groups(set(self.cleaned_data["characters"]))
        if (group := groups.get(self.cleaned_data["who"] or CHOSEN)) is None:
            raise forms.ValidationError("That is nobody. Choose whom to print for.", code="nobody")
        self.cleaned_data["characters"] = [line.id for line in self.cast if line.id in group.ids]

    def save(self) -> Pack:
        """Call it with the campaign locked."""
        data = self.cleaned_data
        pack = self.campaign.packs.create(
            game=self.game, size=data["size"], spares=data["spares"], with_news=data["with_news"]
        )
        making.add_lines(pack, data["characters"], only_changed=data["only_changed"])
        return pack
