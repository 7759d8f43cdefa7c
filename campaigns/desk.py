"""What the review desk shows of each character that waits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.core.paginator import Paginator
from django.utils.text import capfirst

from campaigns import snapshots
from campaigns.models import Campaign, Member
from characters.comments import Said, thread, whole_talk
from characters.forms import item_version
from characters.loading import Loaded, with_comments
from characters.models import Character, State
from rulesapp.builds import Entry
from rulesapp.jidian import secrets
from rulesapp.jidian.approval import decided, staff_set_level
from rulesapp.jidian.budget import cp_price
from rulesapp.jidian.replay import price_differences, recheck
from rulesapp.jidian.terms import Kind
from rulesapp.jidian.wording import level_label, title, wanted

# More would only slow the page: each decision brings up the next.
CARDS_SHOWN = 8
SUMMARY = {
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
    # To choose from, where staff set the level.
    levels: tuple[tuple[int, str], ...]
    talk: tuple[Said, ...]


@dataclass(frozen=True, eq=False)
class Card:
    loaded: Loaded
    player: str
    last_reviewed: snapshots.Snapshot | None

    @property
    def is_applying(self) -> bool:
        return self.loaded.character.state == State.APPLYING

    @property
    def awaits_verdict(self) -> bool:
        return self.is_applying or self.loaded.character.state == State.SUBMITTED

    @property
    def version(self) -> str:
        return snapshots.character_version(self.loaded)

    @cached_property
    def items(self) -> list[Item]:
        waiting = () if self.loaded.why_frozen else self.loaded.build.waiting
        return [self._item(entry) for entry in waiting]

    @property
    def declined(self) -> list[str]:
        creation = self.loaded.build.creation
        return [title(self.loaded.book, entry) for entry in creation if not entry.counts]

    @property
    def decided(self) -> list[tuple[Entry, str]]:
        book = self.loaded.book
        entries = () if self.loaded.why_frozen else decided(book, self.loaded.build)
        return [(entry, title(book, entry)) for entry in entries]

    @property
    def talk(self) -> list[Said]:
        """All but what stands beside an item."""
        return whole_talk(self.loaded, leaving_out={item.entry.id for item in self.items})

    @cached_property
    def changes(self) -> list[snapshots.Change]:
        return snapshots.changes(self.last_reviewed or {}, snapshots.snapshot(self.loaded))

    @property
    def summary(self) -> list[tuple[str, str]]:
        book, held = self.loaded.book, self.loaded.sheet.held
        lists = {
            heading: [title(book, entry) for entry in sorted(held.of_kind(kind), key=book.slot)]
            for kind, heading in SUMMARY.items()
        }
        lists["Attributes"] = [f"{name} {n}" for name, n in self.loaded.sheet.attributes.items()]
        return [(heading, ", ".join(titles)) for heading, titles in lists.items() if titles]

    @cached_property
    def problems(self) -> list[str]:
        loaded = self.loaded
        found = recheck(loaded.build, loaded.book) if self.is_applying else loaded.sheet.problems
        return [problem.message for problem in found]

    @property
    def price_differences(self) -> list[str]:
        return price_differences(self.loaded.build, self.loaded.book)

    @property
    def secret_cp_to_choose(self) -> int:
        loaded = self.loaded
        return max(0, secrets.allowance(loaded.sheet, loaded.hidden).left) if loaded.as_staff else 0

    @property
    def clashes(self) -> list[str]:
        return [
            problem.message for problem in secrets.clashes(self.loaded.sheet, self.loaded.hidden)
        ]

    def _item(self, entry: Entry) -> Item:
        book = self.loaded.book
        levels: tuple[tuple[int, str], ...] = ()
        if staff_set_level(book, entry):
            specs = enumerate(book.catalogue.trait(entry.kind, entry.key).levels, 1)
            levels = tuple((n, f"{lv.cp} CP" + f": {lv.label}" * bool(lv.label)) for n, lv in specs)
        cp = cp_price(self.loaded.sheet.held, entry)
        in_cp = f"gives {-cp} CP" if cp < 0 else f"costs {cp} CP"
        return Item(
            entry=entry,
            version=item_version(entry),
            words=capfirst(wanted(book, entry)),
            level_label=level_label(book, entry),
            price=in_cp if entry.paid is None else f"{entry.paid} XP",
            rule=book.catalogue.by_kind[entry.kind][entry.key].summary,
            levels=levels,
            talk=thread(self.loaded, entry.id),
        )


def cards(campaign: Campaign, loaded: Sequence[Loaded]) -> list[Card]:
    names = campaign.player_names()
    dossiers = campaign.dossiers.filter(character__in=[each.character.pk for each in loaded])
    reviewed = dict(dossiers.values_list("character", "last_reviewed"))
    return [
        Card(each, names.get(each.character.owner_id, ""), reviewed.get(each.character.pk))
        for each in with_comments(loaded)
    ]


def queue(member: Member) -> "Paginator[Character]":
    waiting = member.campaign.characters.filter(waiting_since__isnull=False)
    return Paginator(waiting.order_by("waiting_since"), CARDS_SHOWN)
