from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django import forms
from django.utils.text import capfirst

from campaigns import awards
from campaigns.in_play import can_earn
from campaigns.models import Award, Member
from characters.forms import AwardForm, fingerprint
from characters.models import Character
from rulesapp.problems import Refused


class GroupAwardForm(AwardForm):
    """Stops at the cap or a guide line, and goes on once it is sent back with that confirmed."""

    characters: "forms.ModelMultipleChoiceField[Character]" = forms.ModelMultipleChoiceField(
        queryset=None,
        error_messages={
            "required": "Tick at least one character.",
            "invalid_choice": "A ticked character has retired or left. Check the list.",
        },
    )
    confirmed = forms.CharField(required=False)
    despite = forms.CharField(required=False)

    def __init__(self, data: Any, *, member: Member, **options: Any) -> None:
        super().__init__(data, **options)
        self.member = member
        self.losers: list[awards.Share] = []
        self.warnings: list[str] = []
        self.fields["amount"].label = capfirst(member.campaign.engine.xp_name)
        field = self.fields["characters"]
        assert isinstance(field, forms.ModelMultipleChoiceField)
        field.queryset = can_earn(member.campaign)

    @property
    def losses_shown(self) -> str:
        return awards.losses_shown(self.losers)

    @property
    def warnings_shown(self) -> str:
        return fingerprint(repr(self.warnings)) if self.warnings else ""

    def _must_warn(self, amounts: Mapping[UUID, int], key: UUID) -> bool:
        campaign, data = self.member.campaign, self.cleaned_data
        if campaign.awards.filter(pk=key).exists():
            return False
        planned = awards.shares(campaign, amounts, by=self.member.user)
        self.warnings = awards.warnings(campaign, data["dated"], planned)
        return self.warnings_shown not in ("", data["despite"])

    def save(self) -> Award | None:
        data, user = self.cleaned_data, self.member.user
        amounts = {character.pk: data["amount"] for character in data["characters"]}
        key = self.award_id(user, *amounts)
        try:
            if self._must_warn(amounts, key):
                return None
            return awards.give(
                self.member.campaign,
                amounts,
                key=key,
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
