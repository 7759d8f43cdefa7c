from collections.abc import Iterator
from functools import cached_property
from typing import Any
from uuid import UUID

from django import forms
from django.utils import dateformat
from django.utils.text import capfirst

from campaigns.awards import giving
from campaigns.in_play import earning_characters
from campaigns.long_work import BatchForm
from campaigns.models import Award, Member
from campaigns.models.nights import GameNight
from campaigns.team.own_characters import ids_left_to_others, own_character_words
from characters.confirming import XP_CAP, Consequence
from characters.forms import AwardForm
from characters.models import Character
from rulesapp.engine.problems import Refused

GAMES_OFFERED = 12


class GameField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, game: GameNight) -> str:
        return f"{game.title}, {dateformat.format(game.day, 'j M Y')}" if game.title else str(game)


class GroupAwardForm(BatchForm, AwardForm):
    """XP for a game goes on to that game's preview. `save` is for any other."""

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

    def __init__(self, data: Any, *, member: Member, **options: Any) -> None:
        super().__init__(data, **options)
        self.member = member
        self.shares: list[giving.Share] = []
        self.warnings: list[str] = []
        self.just_paid: list[str] = []
        self.fields["amount"].label = capfirst(member.campaign.engine.xp_name)
        field = self.fields["characters"]
        assert isinstance(field, forms.ModelMultipleChoiceField)
        field.queryset = earning_characters(member.campaign).only("name", "ruleset")
        # A game's award is named after the game, unless staff say more.
        self.fields["reason"].required = False
        self._offer_games()

    def _offer_games(self) -> None:
        """The latest comes chosen while it is recent, so that its XP is not given twice."""
        campaign, field = self.member.campaign, self.fields["game"]
        assert isinstance(field, GameField)
        today = campaign.ruleset.today()
        played = campaign.games.filter(cancelled=False, day__lte=today).order_by("-day")
        self.games = list(played[:GAMES_OFFERED])
        field.queryset = played.filter(pk__in=[game.pk for game in self.games])
        recent = (game for game in self.games if today - game.day <= giving.LATELY)
        self.likely_game = field.initial = next(recent, None)

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if (game := data["game"]) is None:
            if not data["reason"]:
                self.add_error("reason", "Say what it is for.")
            super().clean()
        elif data["dated"] not in (game.day, self.member.campaign.ruleset.today()):
            message = "A game's award has the game's date. Choose that, or something else above."
            self.add_error("dated", message)

    @property
    def amounts(self) -> dict[UUID, int]:
        data = self.cleaned_data
        return {character.pk: data["amount"] for character in data["characters"]}

    @property
    def losers(self) -> list[giving.Share]:
        """These are shown only once any warnings have been accepted."""
        is_asked = self.asking and self.asking.code == XP_CAP
        return [share for share in self.shares if share.lost] if is_asked else []

    @cached_property
    def _offered(self) -> giving.Shares:
        return giving.Shares(self.member.campaign, self.amounts, by=self.member.user)

    def consequences(self) -> Iterator[Consequence]:
        campaign, data = self.member.campaign, self.cleaned_data
        for own in data["characters"].filter(pk__in=ids_left_to_others(campaign, self.member.user)):
            why = own_character_words(own.name, campaign.engine)
            raise Refused("own-character", f"{why} Untick it to award the others.")
        self.shares = self._offered.load(lock=self.locking)
        self.warnings = giving.guide_line_warnings(campaign, data["dated"], self.shares)
        lately = (data["dated"] - giving.LATELY, data["dated"])
        for_games = campaign.awards.filter(dated__range=lately).exclude(game=None)
        self.just_paid = giving.describe_payments(for_games, data["characters"])
        if self.warnings or self.just_paid:
            yield Consequence("award-warnings", self.warnings + self.just_paid)
        if losses := giving.losses_to_cap(self.shares):
            yield losses

    def save(self) -> Award:
        member, data = self.member, self.cleaned_data
        return giving.give_award(
            member.campaign, self.shares, by=member.user, reason=data["reason"], dated=data["dated"]
        )
