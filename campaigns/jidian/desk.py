"""A Ji Dian character at the review desk: its items, and its secret hitches."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.text import capfirst

from campaigns.jidian.forms import SecretHitchForm
from campaigns.purses.approval import WaitingItem, waiting_items
from campaigns.review import desk
from characters.comments.threads import ShownComment, thread_about
from characters.forms import item_version
from characters.purse.ledger import balance_of, wealth_of
from rulesapp.engine.builds import Entry
from rulesapp.engine.money import money_in_words
from rulesapp.jidian.purchases.approval import decided_items, staff_may_set_level
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet import secrets
from rulesapp.jidian.sheet.budget import cp_price
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import Kind
from rulesapp.jidian.wording import describe_request, entry_title, level_label

SUMMARY_HEADINGS = {
    Kind.ATTRIBUTE: "Attributes",
    Kind.BOON: "Boons",
    Kind.TALENT: "Talent groups",
    Kind.HITCH: "Hitches",
    Kind.SKILL: "Skills",
}


@dataclass(frozen=True, slots=True)
class Item:
    entry: Entry
    version: str
    words: str
    level_label: str
    price: str
    rule: str
    # This is empty unless staff set the level.
    level_choices: list[tuple[int, str]]
    comments: tuple[ShownComment, ...]


class Card(desk.Card[Rulebook, Sheet]):
    @cached_property
    def items(self) -> list[Item]:
        return [self._make_item(entry) for entry in self.waiting_entries]

    @cached_property
    def waiting_arms(self) -> list[WaitingItem]:
        return waiting_items(self.loaded)

    @property
    def unusual_purse(self) -> str:
        """Return the balance in words, unless it is what the character's wealth starts with."""
        balance = balance_of(self.loaded)
        return "" if balance == wealth_of(self.loaded).starting else money_in_words(balance)

    @property
    def declined_titles(self) -> list[str]:
        creation = self.loaded.build.creation
        return [entry_title(self.loaded.book, entry) for entry in creation if not entry.counts]

    @property
    def decided_entries(self) -> list[tuple[Entry, str]]:
        book = self.loaded.book
        entries = () if self.loaded.why_frozen else decided_items(book, self.loaded.build)
        return [(entry, entry_title(book, entry)) for entry in entries]

    @property
    def summary(self) -> list[tuple[str, str]]:
        book, held = self.loaded.book, self.loaded.sheet.held
        lists = {
            heading: [
                entry_title(book, entry) for entry in sorted(held.of_kind(kind), key=book.slot)
            ]
            for kind, heading in SUMMARY_HEADINGS.items()
        }
        lists["Attributes"] = [f"{name} {n}" for name, n in self.loaded.sheet.attributes.items()]
        return [(heading, ", ".join(titles)) for heading, titles in lists.items() if titles]

    @cached_property
    def secret_allowance(self) -> secrets.Allowance:
        return secrets.secret_allowance(self.loaded.sheet, self.loaded.hidden)

    @property
    def secret_hitches(self) -> list[tuple[Entry, str]]:
        return [(entry, entry_title(self.loaded.book, entry)) for entry in self.loaded.hidden]

    @property
    def secret_form(self) -> SecretHitchForm:
        return SecretHitchForm(None, loaded=self.loaded)

    @property
    def secret_cp_to_choose(self) -> int:
        return max(0, self.secret_allowance.left) if self.loaded.as_staff else 0

    @property
    def secret_clashes(self) -> list[str]:
        clashes = secrets.secret_clashes(self.loaded.sheet, self.loaded.hidden)
        return [problem.message for problem in clashes]

    def _make_item(self, entry: Entry) -> Item:
        book = self.loaded.book
        levels = []
        if staff_may_set_level(book, entry):
            specs = enumerate(book.catalogue.trait(entry.kind, entry.key).levels, 1)
            levels = [(n, f"{lv.cp} CP: {lv.label}".removesuffix(": ")) for n, lv in specs]
        cp = cp_price(self.loaded.sheet.held, entry)
        in_cp = f"gives {-cp} CP" if cp < 0 else f"costs {cp} CP"
        return Item(
            entry=entry,
            version=item_version(entry),
            words=capfirst(describe_request(book, entry)),
            level_label=level_label(book, entry),
            price=in_cp if entry.paid is None else f"{entry.paid} XP",
            rule=book.catalogue.by_kind[entry.kind][entry.key].summary,
            level_choices=levels,
            comments=self.with_known_names(thread_about(self.loaded, entry.id)),
        )
