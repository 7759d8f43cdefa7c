from collections.abc import Callable, Iterator
from typing import Any

from django import forms
from django.db.models import QuerySet

from campaigns.models import Member
from campaigns.slips.players import players_characters
from campaigns.team.own_characters import has_other_staff, own_character_words
from characters import limits
from characters.confirming import ConfirmingForm, Consequence
from characters.forms import LineField
from characters.models import Character
from rulesapp.engine.money import money_in_words
from rulesapp.engine.problems import Refused
from rulesapp.text.names import fold_name

PAY, FINE = "pay", "fine"
TICKED, EVERYONE = "ticked", "everyone"


class PaymentForm(forms.Form):
    amount = forms.IntegerField(
        label="Credits",
        min_value=1,
        max_value=limits.MOST_MONEY,
        widget=forms.NumberInput(attrs={"inputmode": "numeric", "autocomplete": "off"}),
    )
    note = LineField(label="What for", max_length=limits.REASON, required=False)


class StaffPaymentForm(ConfirmingForm, PaymentForm):
    """Validate and save it with the campaign locked."""

    note = LineField(label="What for", max_length=limits.REASON)
    action = forms.ChoiceField(choices=[(PAY, PAY), (FINE, FINE)])
    whom = forms.ChoiceField(label="To whom", widget=forms.RadioSelect, initial=TICKED)
    characters: "forms.ModelMultipleChoiceField[Character]" = forms.ModelMultipleChoiceField(
        label="To whom",
        queryset=None,
        required=False,
        error_messages={"invalid_choice": "A chosen character is not in play. Look again."},
    )

    def __init__(self, data: Any, *, member: Member, **options: Any) -> None:
        super().__init__(data, **options)
        self.member = member
        self.recipients: list[Character] = []
        self.left_out: list[Character] = []
        campaign = member.campaign
        self._cast = campaign.approved_characters.only("name", "owner", "ruleset")
        self._groups = {EVERYONE: self._cast.filter(pk__in=players_characters(campaign))}
        choices = [(TICKED, "Those ticked below"), (EVERYONE, "Every player's character in play")]
        played = campaign.games.filter(cancelled=False, day__lte=campaign.ruleset.today())
        if game := played.order_by("-day").first():
            self._groups[str(game.pk)] = self._cast.filter(
                pk__in=game.check_ins.values("character")
            )
            choices.append((str(game.pk), f"Those checked in on {game.day.day} {game.day:%b}"))
        whom, characters = self.fields["whom"], self.fields["characters"]
        assert isinstance(whom, forms.ChoiceField)
        assert isinstance(characters, forms.ModelMultipleChoiceField)
        whom.choices, characters.queryset = choices, self._cast

    @property
    def change(self) -> int:
        amount: int = self.cleaned_data["amount"]
        return -amount if self.cleaned_data["action"] == FINE else amount

    def consequences(self) -> Iterator[Consequence]:
        data = self.cleaned_data
        chosen: QuerySet[Character] = self._groups.get(data["whom"], data["characters"])
        is_left_to_others = self._own_character_test()
        for character in chosen:
            (self.left_out if is_left_to_others(character) else self.recipients).append(character)
        if self.left_out and data["whom"] == TICKED:
            raise Refused("own-character", self.why_left_out)
        if not self.recipients:
            raise Refused("nobody", "That is nobody. Tick at least one character.")
        if (count := len(self.recipients)) > 1:
            verb, each = data["action"].capitalize(), money_in_words(data["amount"])
            message = f"{verb} {count:,} characters {each} each? {self.why_left_out}".strip()
            facts = (self.change, sorted(character.pk for character in self.recipients))
            yield Consequence("many", facts, message, f"{verb} all {count:,}")

    @property
    def why_left_out(self) -> str:
        engine = self.member.campaign.engine
        return " ".join(own_character_words(each.name, engine) for each in self.left_out)

    def _own_character_test(self) -> Callable[[Character], bool]:
        """This is `is_left_to_others`, with no query for each character."""
        member, campaign = self.member, self.member.campaign
        if not has_other_staff(campaign.ruleset_id, member.user_id):
            return lambda character: False
        names = {fold_name(member.name), fold_name(member.user.username)} - {""}
        slips = campaign.slips.filter(character__owner=None).values_list("character", "player_name")
        unclaimed = {pk for pk, name in slips if fold_name(name) in names}
        return lambda character: character.owner_id == member.user_id or character.pk in unclaimed
