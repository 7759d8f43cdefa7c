from django import forms

from campaigns.models import Dossier, Listing, Role
from characters import limits
from characters.forms import LineField
from rulesapp.games import all_engines
from rulesapp.registry import FIRST_GAME


class KnownAsForm(forms.Form):
    known_as = LineField(
        label="Your name",
        help_text="The one that staff know you by, as on a sign-in list.",
        max_length=limits.NAME,
    )


class NewCampaignForm(KnownAsForm):
    name = LineField(label="The campaign's name", max_length=limits.NAME)
    game = forms.ChoiceField(
        label="Its game",
        choices=lambda: [(engine.key, engine.name) for engine in all_engines()],
        initial=FIRST_GAME,
        widget=forms.RadioSelect,
    )

    field_order = ["name", "game", "known_as"]


class MemberChangeForm(forms.Form):
    HAND_OVER, REMOVE, RENAME = "hand-over", "remove", "rename"

    change = forms.ChoiceField(
        choices=[(name, name) for name in (*Role.values, HAND_OVER, REMOVE, RENAME)]
    )


class ReadmitForm(forms.Form):
    removal = forms.IntegerField(label="Whom to let in")


class ListingForm(forms.ModelForm):  # type: ignore[type-arg]
    listing = forms.ChoiceField(
        label="Other players see, in the cast list", choices=Listing, widget=forms.RadioSelect
    )

    class Meta:
        model = Dossier
        fields = ["listing"]
