from collections.abc import Iterator
from typing import Any
from uuid import UUID, uuid4

from django import forms

from campaigns.in_play import played_ids
from campaigns.models import Member
from campaigns.models.pack import Pack
from campaigns.pack import making
from campaigns.roster.lines import roster_lines
from characters.paper.codes import paper_code
from characters.paper.typesetting import Size

MOST_SPARES = 50


class PackForm(forms.Form):
    characters = forms.TypedMultipleChoiceField(
        coerce=UUID,
        error_messages={
            "required": "Tick at least one.",
            "invalid_choice": "One of them is no longer in the campaign. Reload the page.",
        },
    )
    size = forms.ChoiceField(label="Paper", choices=Size.choices)
    spares = forms.IntegerField(label="Blank spares", min_value=0, max_value=MOST_SPARES, initial=3)
    only_changed = forms.BooleanField(required=False)

    def __init__(self, *args: Any, member: Member, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = member.campaign
        self.lines = roster_lines(member)
        field = self.fields["characters"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(line.loaded.character.pk, "") for line in self.lines]

    def rows(self, asked: list[str]) -> Iterator[dict[str, Any]]:
        """Those in play come ticked, unless a link has asked for others, which then come first."""
        active = played_ids(self.campaign)
        printed = making.last_printed_codes(self.campaign)
        for line in sorted(self.lines, key=lambda it: str(it.loaded.character.pk) not in asked):
            pk, resting = line.loaded.character.pk, line.loaded.why_frozen
            if str(pk) in asked or not resting:
                yield {
                    "line": line,
                    "playing": pk in active and not resting,
                    "ticked": str(pk) in asked if asked else pk in active,
                    "printed": pk in printed,
                    "changed": pk in printed and printed[pk] != paper_code(line.loaded),
                }

    def save(self) -> Pack:
        """Call it with the campaign locked."""
        data = self.cleaned_data
        pack = self.campaign.packs.create(pk=uuid4(), size=data["size"], spares=data["spares"])
        ticked = set(data["characters"])
        chosen = [line.loaded for line in self.lines if line.loaded.character.pk in ticked]
        making.add_lines(pack, chosen, only_changed=data["only_changed"])
        making.delete_old_packs(self.campaign)
        return pack
