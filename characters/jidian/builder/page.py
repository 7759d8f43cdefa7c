"""The builder's page, as fragments."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Self

from characters.builder.modes import Mode
from characters.builder.page import Group, Page, Purse
from characters.jidian.builder.forms import ChoiceForm, QuoteForm
from characters.jidian.builder.modes import shop_for
from characters.jidian.builder.review import review_context
from characters.jidian.builder.row_parts import Row
from characters.jidian.builder.rows import Rows
from characters.sheet.figures import Figure, figure_of
from characters.sheet.fragments import Fragment
from rulesapp.catalogue.spec import Named
from rulesapp.engine.experience import opening_pool
from rulesapp.engine.protocol import EntryKey
from rulesapp.jidian.purchases.creation import Creation
from rulesapp.jidian.purchases.levelling import Levelling
from rulesapp.jidian.purchases.reach import unaffected_entries
from rulesapp.jidian.purchases.shop import Shop
from rulesapp.jidian.purchases.wishes import Planning
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import ATTRIBUTES, Kind, Pool
from rulesapp.jidian.wording import entry_title
from rulesapp.text.search import search_entries

TEMPLATES = "characters/jidian"
TABS = ("concept", "attributes", "boons", "hitches", "talents", "skills", "review")
CATALOGUE_TABS = {
    "boons": (Kind.BOON, "Boons"),
    "hitches": (Kind.HITCH, "Hitches"),
    "talents": (Kind.TALENT, "Talent groups"),
    "skills": (Kind.SKILL, "Skills"),
}
MOST_RESULTS = 40


class Builder(Page[Rulebook, Sheet]):
    MODES = tuple(Mode)
    TABS = TABS

    @cached_property
    def shop(self) -> Shop:
        return shop_for(self.loaded, self.mode)

    def tap(self, data: Any) -> ChoiceForm:
        return ChoiceForm(data, loaded=self.loaded, mode=self.mode)

    def quote(self, data: Any) -> str:
        return QuoteForm(data, shop=self.shop).html()

    def unaffected_entries(self, shown: Self) -> frozenset[EntryKey]:
        return unaffected_entries(shown.shop, self.shop)

    def review(self) -> dict[str, Any]:
        return review_context(self.loaded)

    @property
    def tabs(self) -> list[tuple[str, str]]:
        labels = {name: name.capitalize() for name in TABS}
        if not isinstance(self.shop, Creation):
            labels["review"] = "XP and wishes"
        if self.mode == Mode.ADJUST:
            del labels["concept"], labels["review"]
        return list(labels.items())

    @property
    def is_creation(self) -> bool:
        return isinstance(self.shop, Creation)

    @property
    def has_opening_pool(self) -> bool:
        return not self.loaded.build.finished and opening_pool(self.loaded.build) > 0

    @cached_property
    def purse(self) -> Purse:
        shop, cp, xp = self.shop, self.loaded.sheet.cp, self.loaded.sheet.xp
        if isinstance(shop, Creation):
            limit = "past the cap, by an exception" if cp.cap_waived else f"up to {cp.hitch_cap}"
            why = f"Hitches give CP to spend, {limit}. These give {cp.from_hitches}."
            hitches = Figure("hitches", cp.hitch_tally, why, aside="hitches")
            return Purse(
                shop.unit,
                (figure_of("CP left", cp.balance), hitches),
                cp.left < 0,
                taps_repeat=True,
            )
        if isinstance(shop, Levelling) and shop.pool == Pool.OPENING:
            why = "XP already earned, to spend before approval. The cap doesn't touch it."
            return Purse(shop.unit, (Figure("opening XP left", str(shop.funds), why),))
        figures = [figure_of(f"of {xp.cap} XP", xp.balance, subject="XP unspent")]
        if xp.reserved:
            why = f"Requests that wait hold {xp.reserved} XP, leaving {xp.available} to spend."
            figures.append(Figure("reserved", str(xp.reserved), why))
        if isinstance(shop, Planning):
            why = "What your whole wish list would cost. Nothing is spent until you buy."
            figures.append(Figure("planned", str(shop.plan.price), why))
        return Purse(shop.unit, tuple(figures))

    @cached_property
    def groups(self) -> list[Group]:
        groups = (
            (heading, [self._fragment(row) for row in rows]) for heading, rows in self._grouped()
        )
        return [Group(heading, rows) for heading, rows in groups if rows]

    def fragments(self) -> Iterator[Fragment]:
        yield from super().fragments()
        # A withdrawn entry that has just been dropped is on no list, and still on the page.
        by_kind = self.loaded.book.catalogue.by_kind
        specs = (spec for kind, _ in CATALOGUE_TABS.values() for spec in by_kind[kind].values())
        yield from (self._fragment(self._rows.of(s)) for s in specs if not self._rows.shows(s))

    def announcement(self, tap: ChoiceForm) -> str:
        book, choice = self.loaded.book, tap.choice
        rated = choice.level or choice.kind in (Kind.ATTRIBUTE, Kind.SKILL)
        change = (
            entry_title(book, choice)
            if rated
            else f"Without {book.name(choice) or 'extra hitches'}"
        )
        return f"{change}. {self.purse.spoken}."

    @cached_property
    def found(self) -> list[Named]:
        by_kind = self.loaded.book.catalogue.by_kind
        entries = (e for kind, _ in CATALOGUE_TABS.values() for e in by_kind[kind].values())
        return search_entries(filter(self._rows.shows, entries), self.query)

    @property
    def found_too_many(self) -> bool:
        return len(self.found) > MOST_RESULTS

    @cached_property
    def _rows(self) -> Rows:
        return Rows(self.loaded, self.shop)

    def _fragment(self, row: Row) -> Fragment:
        character_id = self.loaded.character.pk if row.links_to_an_entry else None
        return Fragment(f"row-{row.id}", f"{TEMPLATES}/rows.html#row", row, "row", character_id)

    def _grouped(self) -> Iterator[tuple[str, Sequence[Row]]]:
        rows = self._rows
        if self.query:
            found = [rows.of(spec) for spec in self.found[:MOST_RESULTS]]
            headings = {str(kind): heading for kind, heading in CATALOGUE_TABS.values()}
            for kind in dict.fromkeys(row.kind for row in found):
                yield headings[kind], [row for row in found if row.kind == kind]
        elif self.tab == "attributes":
            yield "Attributes", [rows.attribute(name) for name in ATTRIBUTES]
        elif self.tab in CATALOGUE_TABS:
            kind, heading = CATALOGUE_TABS[self.tab]
            specs = self.loaded.book.catalogue.by_kind[kind].values()
            wanted = (spec for spec in specs if (kind, spec.key) not in self.skipped)
            every = [rows.of(spec) for spec in wanted if rows.shows(spec)]
            # The order is fixed as the section opens: rows never jump about under a finger.
            yield f"Your {heading.lower()}", [row for row in every if row.held]
            yield from self._rest(heading, (row for row in every if not row.held))

    def _rest(self, heading: str, rows: Iterable[Row]) -> Iterator[tuple[str, Sequence[Row]]]:
        if self.tab != "skills":
            yield heading, list(rows)
            return
        skills, rest = self.loaded.book.catalogue.skills, list(rows)
        for name in ATTRIBUTES:
            yield f"{name} skills", [row for row in rest if skills[row.key].attributes[0] == name]
