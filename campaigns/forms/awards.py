from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django import forms
from django.utils import dateformat
from django.utils.text import capfirst

from campaigns import awards
from campaigns.in_play import can_earn
from campaigns.models import Award, Member
from campaigns.models.games import Game
from characters.forms import AwardForm, fingerprint
from characters.models import Character
from rulesapp.problems import Refused

GAMES_OFFERED = 12


class GameField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, game: Game) -> str:
        return f"{game.title}, {dateformat.format(game.day, 'j M Y')}" if game.title else str(game)


class GroupAwardForm(AwardForm):
    """XP for a game goes on to that game's preview. `save` is for any other.

    It stops at the cap, a guide line or someone who has just been paid for a game, and goes on
    once it is sent back with that confirmed.
    """

    game = GameField(
        label="For",
        queryset=None,
        required=False,
        empty_label="Something other than a game",
        error_messages={"invalid_choice": "That game has been cancelled or moved. Choose again."},
    )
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
        self.recent: list[str] = []
        self.fields["amount"].label = capfirst(member.campaign.engine.xp_name)
        field = self.fields["characters"]
        assert isinstance(field, forms.ModelMultipleChoiceField)
        field.queryset = can_earn(member.campaign)
        self._offer_games()

    def _offer_games(self) -> None:
        """The latest comes chosen while it is recent, so that its XP is not given twice."""
        campaign, field = self.member.campaign, self.fields["game"]
        assert isinstance(field, GameField)
        today = campaign.ruleset.today()
        played = campaign.games.filter(cancelled=False, day__lte=today).order_by("-day")
        self.games = list(played[:GAMES_OFFERED])
        field.queryset = played.filter(pk__in=[game.pk for game in self.games])
        recent = (game for game in self.games if today - game.day <= awards.LATELY)
        self.likely_game = field.initial = next(recent, None)
        # A game's award is named after the game, unless staff say more.
        self.fields["reason"].required = False

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if (game := data["game"]) is None:
            if not data["reason"]:
                self.add_error("reason", "Say what it is for.")
        elif data["dated"] not in (game.day, self.member.campaign.ruleset.today()):
            message = "A game's award has the game's date. Choose that, or something else above."
            self.add_error("dated", message)

    @property
    def amounts(self) -> dict[UUID, int]:
        data = self.cleaned_data
        return {character.pk: data["amount"] for character in data["characters"]}

    @property
    def losses_shown(self) -> str:
        return awards.losses_shown(self.losers)

    @property
    def warnings_shown(self) -> str:
        cautions = self.warnings + self.recent
        return fingerprint(repr(cautions)) if cautions else ""

    def _must_warn(self, amounts: Mapping[UUID, int]) -> bool:
        campaign, data = self.member.campaign, self.cleaned_data
        planned = awards.shares(campaign, amounts, by=self.member.user)
        self.warnings = awards.warnings(campaign, data["dated"], planned)
        lately = (data["dated"] - awards.LATELY, data["dated"])
        for_games = campaign.awards.filter(dated__range=lately).exclude(game=None)
        self.recent = awards.already_paid(for_games, data["characters"])
        return self.warnings_shown not in ("", data["despite"])

    def save(self) -> Award | None:
        data, user, amounts = self.cleaned_data, self.member.user, self.amounts
        try:
            if self._must_warn(amounts):
                return None
            return awards.give(
                self.member.campaign,
                amounts,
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
