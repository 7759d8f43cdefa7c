"""The form behind every tap in the builder. It knows no rule: it asks the engine."""

from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.template.loader import render_to_string
from django.utils.text import capfirst

from characters import limits
from characters.builder.modes import Mode
from characters.builder.page import Tap
from characters.forms import LineField
from characters.http import Remedy
from characters.jidian.builder.dots import check_quote, choose_level
from characters.jidian.builder.modes import shop_for
from characters.jidian.builder.prices import price_on_button, price_words
from characters.jidian.builder.tap_reading import ChoiceFields, wording_version
from characters.jidian.loading import LoadedCharacter
from characters.saving import save_character
from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.problems import Refused
from rulesapp.jidian.purchases.creation import Creation
from rulesapp.jidian.purchases.shop import Shop
from rulesapp.jidian.purchases.wishes import Planning
from rulesapp.jidian.sheet.secrets import check_nothing_hidden
from rulesapp.jidian.terms import Kind
from rulesapp.jidian.wording import describe_request

# What a refusal may offer. Each is one more tap.
FOR_THE_STORY, SWAP, WISH = "story", "swap", "wish"


class ChoiceForm(ChoiceFields, Tap):
    # These are what the page showed: a button's price or each dot's, and their unit.
    price = forms.IntegerField(required=False)
    quote = forms.RegexField(r"^-?\d{1,6}(,-?\d{1,6}){0,20}$", required=False)
    unit = forms.CharField(required=False)
    based_on = forms.CharField(required=False)
    adding = forms.BooleanField(required=False)
    remedy = forms.MultipleChoiceField(
        required=False, choices=[(name, name) for name in (FOR_THE_STORY, SWAP, WISH)]
    )
    reason = LineField(required=False, max_length=limits.REASON)

    choice: Entry

    def __init__(self, data: Any, *, loaded: LoadedCharacter, mode: Mode = Mode.BUILD) -> None:
        super().__init__(data, shop=shop_for(loaded, mode))
        self.loaded = loaded
        self.mode = mode

    def clean(self) -> None:
        if self.errors:
            return
        self.choice = self.read_choice()
        try:
            self._check_the_moment()
            if self.mode == Mode.ADJUST:
                self.choice = replace(self.choice, reason=self._reason())
                check_nothing_hidden(self.loaded.sheet, self.loaded.hidden, self.choice)
            self.build = self._chosen()
        except Refused as refused:
            raise forms.ValidationError(str(refused), code=refused.problem.code) from refused

    def _chosen(self) -> Build:
        data, shop = self.cleaned_data, self._remedied()
        if data["quote"]:
            check_quote(shop, self.choice, [int(price) for price in data["quote"].split(",")])
            return choose_level(shop, self.choice)
        return shop.choose(self.choice, quoted=None if WISH in data["remedy"] else data["price"])

    def result(self, after: LoadedCharacter) -> str:
        """Nothing on the page shows a new wish, or a row that was added from inside the panel."""
        name = describe_request(self.book, self.choice)
        if WISH in self.cleaned_data["remedy"]:
            return f"{capfirst(name)} is on your wish list."
        if not self.cleaned_data["adding"]:
            return ""
        waits = any(entry.waits for entry in after.build.history[len(self.loaded.build.history) :])
        verb = "Planned" if self.mode == Mode.PLAN else "Asked for" if waits else "Added"
        return f"{verb} {name}."

    def save(self) -> LoadedCharacter:
        tells_the_player = self.mode == Mode.ADJUST and self.build != self.loaded.build
        news = self.loaded.character.has_news or tells_the_player
        return save_character(self.loaded, build=self.build, has_news=news)

    def remedies(self) -> list[Remedy]:
        shop, earlier = self.shop, self.cleaned_data.get("remedy", [])
        if self.has_error(NON_FIELD_ERRORS, "hitch-cap"):
            return [("Keep it for the story", {"remedy": [*earlier, FOR_THE_STORY]})]
        if self.has_error(NON_FIELD_ERRORS, "exclusive") and isinstance(shop, Creation):
            price = shop.without_family_of(self.choice).offer(self.choice).price
            label = f"Swap them: {price_words(price, shop.unit)}"
            return [(label, {"remedy": [*earlier, SWAP], "price": price})]
        if self.has_error(NON_FIELD_ERRORS, "xp-overspent"):
            return [("Put it on my wish list", {"remedy": [WISH]})]
        if self.has_error(NON_FIELD_ERRORS, "changed-elsewhere") and self.present:
            return [("Keep mine", {"based_on": wording_version(self.present)})]
        return []

    def _check_the_moment(self) -> None:
        data, choice = self.cleaned_data, self.choice
        if self.loaded.why_frozen:
            raise Refused("frozen", self.loaded.why_frozen)
        if data["unit"] not in ("", self.shop.unit) and choice.kind != Kind.TALENT:
            message = f"Changes now cost {self.shop.unit}. Look at the new price, and tap again."
            raise Refused("price-changed", message)
        now = wording_version(self.present) if self.present else ""
        if data["based_on"] not in ("", now) and not self.shop.already_has(choice):
            message = "This was changed somewhere else meanwhile, so yours isn't saved."
            raise Refused("changed-elsewhere", message)
        held = self.shop.sheet.held.level(self.book.slot(choice))
        if data["adding"] and held and not self.shop.already_has(choice):
            raise Refused("duplicate", f"The character already has {self.book.name(choice)}.")

    def _reason(self) -> str:
        if not self.cleaned_data["reason"]:
            raise Refused("reason-missing", "Give a reason first, in the box at the top.")
        return str(self.cleaned_data["reason"])

    def _remedied(self) -> Shop:
        shop, remedies = self.shop, self.cleaned_data["remedy"]
        if isinstance(shop, Creation):
            shop = shop.without_family_of(self.choice) if SWAP in remedies else shop
            return shop.keeping_extra_hitches() if FOR_THE_STORY in remedies else shop
        return Planning(self.loaded.sheet) if WISH in remedies and self.loaded.is_keeper else shop


class QuoteForm(ChoiceFields):
    """The price of what a form holds so far."""

    def clean(self) -> None:
        if not self.errors:
            self.choice = self.read_choice()

    def html(self) -> str:
        if not self.is_valid():
            return ""
        price = self.shop.offer(self.choice).price
        editor = {"price": price, "price_words": price_on_button(self.shop, self.choice, price)}
        return render_to_string("characters/jidian/entry.html#price", {"editor": editor})
