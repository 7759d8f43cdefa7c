from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS

from campaigns.games import campaign_games
from campaigns.models import Member
from campaigns.models.rumours import LONGEST_RUMOUR, Audience, Rumour
from campaigns.rumours import audiences
from campaigns.rumours.audiences import Matching, Recipient
from campaigns.rumours.sending import send_rumour
from characters.confirming import ConfirmingForm, Consequence
from characters.forms import FormattedField, LineField
from rulesapp.engine.problems import Refused
from rulesapp.text.name_search import find_by_name
from rulesapp.text.ranking import LONGEST_QUERY

RUMOUR, ANNOUNCEMENT = "rumour", "announcement"
MOST_OFFERED = 8


class RumourForm(ConfirmingForm):
    """It is valid only once the sender has been shown this very text and audience."""

    kind = forms.ChoiceField(
        label="This is",
        choices=[
            (RUMOUR, "A rumour, which characters hear"),
            (ANNOUNCEMENT, "An announcement to players"),
        ],
        initial=RUMOUR,
        widget=forms.RadioSelect,
    )
    text = FormattedField(label="What they read", max_length=LONGEST_RUMOUR)
    audience = forms.ChoiceField(
        label="Who gets it",
        choices=Audience.choices,
        widget=forms.RadioSelect,
        error_messages={"required": "Choose who gets it."},
    )
    query = LineField(label="What they must have", required=False, max_length=LONGEST_QUERY)
    characters = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    by_secrets = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, member: Member, **options: Any) -> None:
        super().__init__(data, **options)
        self.member = member
        example = campaign_games()[member.campaign.ruleset.game].roster_query.example
        self.fields["query"].help_text = f"Ask as on the roster: {example}"
        self.matching = Matching()
        self.recipients: list[Recipient] = []

    @cached_property
    def _reachable(self) -> list[Recipient]:
        return audiences.list_reachable(self.member.campaign)

    def offered(self, typed: str = "") -> tuple[list[Recipient], list[Recipient], int]:
        """Return those that are ticked, a few others to tick, and how many more a name can find."""
        ticked = {str(pk) for pk in self["characters"].value() or ()}
        everyone = audiences.by_name(self._reachable)
        others = [each for each in everyone if str(each.character_id) not in ticked]
        found = find_by_name(others, typed, lambda each: (each.name, each.player))
        chosen = [each for each in everyone if str(each.character_id) in ticked]
        return chosen, found[:MOST_OFFERED], len(found[MOST_OFFERED:])

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("audience") == Audience.QUERY and data.get("query") == "":
            self.add_error("query", "Say what they must have.")
        if data.get("audience") == Audience.CHOSEN and not data["characters"]:
            self.add_error("characters", "Tick at least one character.")
        super().clean()

    def consequences(self) -> Iterator[Consequence]:
        data = self.cleaned_data
        self.recipients = audiences.by_name(self._find_recipients())
        if not self.recipients:
            raise Refused("nobody", "Nobody would get this, so it is not sent.")
        who = [(each.character_id, each.user_id) for each in self.recipients]
        risks = (self.goes_by_secrets and (self.added, self.dropped), self.secrets_named)
        yield Consequence("audience", (data["kind"], data["text"], who, risks))

    def _find_recipients(self) -> list[Recipient]:
        data, found = self.cleaned_data, self._reachable
        if data["audience"] == Audience.CHOSEN:
            ticked = set(data["characters"])
            found = [each for each in found if str(each.character_id) in ticked]
        elif data["audience"] == Audience.QUERY:
            matching = self.matching = audiences.match_query(self.member, data["query"])
            ids = matching.with_secrets if data["by_secrets"] else matching.on_their_sheets
            found = [each for each in found if each.character_id in ids]
        if self.is_announcement:
            found = audiences.once_for_each_player(found)
            if data["audience"] == Audience.EVERYONE:
                found += audiences.members_left_out(self.member, found)
        return found

    @property
    def is_announcement(self) -> bool:
        return bool(self.cleaned_data["kind"] == ANNOUNCEMENT)

    @property
    def recipient_names(self) -> list[str]:
        return [each.name for each in self.recipients]

    @property
    def is_previewed(self) -> bool:
        return bool(self.asking) or self.has_error(NON_FIELD_ERRORS, "nobody")

    @cached_property
    def added(self) -> list[str]:
        """Name those who match only through a secret."""
        secrets = self.matching.only_by_secret
        return [
            f"{each.name}, by {secrets[each.character_id]}"
            for each in audiences.by_name(self._reachable)
            if each.character_id in secrets
        ]

    @property
    def dropped(self) -> list[str]:
        """Name those who would match but for a secret."""
        ids = self.matching.but_for_a_secret
        return sorted(each.name for each in self._reachable if each.character_id in ids)

    @property
    def goes_by_secrets(self) -> bool:
        return bool(self.cleaned_data["by_secrets"] and (self.added or self.dropped))

    @cached_property
    def secrets_named(self) -> list[str]:
        names = {each.character_id: each.name for each in self.recipients}
        found = audiences.secrets_named_in(self.cleaned_data["text"], self.member, names)
        return sorted(f"{names[pk]} has {title}" for pk, title in found)

    @property
    def no_longer_in_play(self) -> int:
        """Count the ticked characters that have left or retired since they were ticked."""
        if self.cleaned_data["audience"] != Audience.CHOSEN:
            return 0
        here = {str(each.character_id) for each in self._reachable}
        return len(set(self.cleaned_data["characters"]) - here)

    def save(self) -> Rumour:
        """Lock the campaign first."""
        data = self.cleaned_data
        rumour = Rumour(
            campaign=self.member.campaign,
            author=self.member.user,
            is_announcement=self.is_announcement,
            text=data["text"],
            audience=data["audience"],
            query=data["query"] if data["audience"] == Audience.QUERY else "",
            went_by_secrets=self.goes_by_secrets,
        )
        send_rumour(rumour, self.recipients)
        return rumour
