from typing import Any

from django import forms

from campaigns import awards
from campaigns.models import Award, Member
from characters.forms import AwardForm
from characters.models import Character
from rulesapp.problems import Refused


class GroupAwardForm(AwardForm):
    """Stops where the cap would take XP, and goes on once it is sent back with that confirmed."""

    characters: "forms.ModelMultipleChoiceField[Character]" = forms.ModelMultipleChoiceField(
        queryset=None,
        error_messages={
            "required": "Tick at least one character.",
            "invalid_choice": "A ticked character has retired or left. Check the list.",
        },
    )
    confirmed = forms.CharField(required=False)

    def __init__(self, data: Any, *, member: Member, **options: Any) -> None:
        super().__init__(data, **options)
        self.member = member
        self.losers: list[awards.Share] = []
        field = self.fields["characters"]
        assert isinstance(field, forms.ModelMultipleChoiceField)
        field.queryset = awards.can_earn(member.campaign)

    @property
    def losses_shown(self) -> str:
        return awards.losses_shown(self.losers)

    def save(self) -> Award | None:
        data, user = self.cleaned_data, self.member.user
        amounts = {character.pk: data["amount"] for character in data["characters"]}
        try:
            return awards.give(
                self.member.campaign,
                amounts,
                key=self.award_id(user, *amounts),
                by=user,
                reason=data["reason"],
                dated=data["dated"],
                confirmed=data["confirmed"],
            )
        except awards.Unconfirmed as stop:
            self.losers = [share for share in stop.shares if share.lost]
            self.add_error(None, forms.ValidationError("Nothing is saved yet.", code="xp-cap"))
        except Refused as refused:
            self.add_error(None, forms.ValidationError(str(refused), code=refused.problem.code))
        return None
