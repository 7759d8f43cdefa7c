"""Ji Dian Station's rows: what is held, what a tap costs, and what is locked."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from characters.builder import rows
from characters.builder.rows import Button, Lock, Row, Tag
from characters.comments.threads import thread_about
from characters.jidian.builder import forecast
from characters.jidian.builder.details import Details, entry_details
from characters.jidian.builder.dots import at_level, dots_for
from characters.jidian.builder.prices import (
    ANY_DETAIL,
    NO_CP_FOR_A_LEVEL,
    SHARED_LOCKS,
    SHORT_OF_POINTS,
    adding_verb,
    first_choice,
    lock_of,
    price_on_button,
)
from characters.jidian.loading import LoadedCharacter
from characters.jidian.sheet_view import skill_figure
from characters.sheet.rules import Ref
from rulesapp.catalogue.spec import Named
from rulesapp.engine.builds import Entry, Status
from rulesapp.jidian.catalogue.attributes import ATTRIBUTE_SUMMARIES
from rulesapp.jidian.catalogue.specs import Skill, TalentGroup, Trait
from rulesapp.jidian.catalogue.withdrawn import is_closed
from rulesapp.jidian.purchases.approval import needs_approval
from rulesapp.jidian.purchases.creation import Creation
from rulesapp.jidian.purchases.levelling import Granting, Levelling
from rulesapp.jidian.purchases.shop import Shop
from rulesapp.jidian.purchases.wishes import Planning
from rulesapp.jidian.sheet.holdings import picked_skills, skill_ref
from rulesapp.jidian.sheet.legality import highest_level
from rulesapp.jidian.terms import ATTRIBUTES, Kind
from rulesapp.jidian.wording import describe_request, level_label
from rulesapp.text.names import fold_name, list_in_words

KIND_OF_STEP = {
    "boons": Kind.BOON,
    "hitches": Kind.HITCH,
    "talents": Kind.TALENT,
    "skills": Kind.SKILL,
}
STEP_OF_KIND: dict[str, str] = {kind: step for step, kind in KIND_OF_STEP.items()}
STATUS_TAGS = {
    Status.WAITING: Tag("awaits approval", "waiting"),
    Status.DECLINED: Tag("declined", "declined"),
}


class Rows(rows.Rows):
    def __init__(self, loaded: LoadedCharacter, shop: Shop) -> None:
        super().__init__()
        self.loaded, self.shop = loaded, shop
        self._book, self._sheet = shop.book, shop.sheet
        build, held, slot = shop.sheet.build, shop.sheet.held, shop.book.slot
        declined = [] if build.finished else [e for e in build.creation if not e.counts]
        included = {s: each.entry for s, each in held.traits.items()}
        self.entries = {slot(e): e for e in declined} | included | held.entries | held.skills
        self.requests = {slot(entry): entry for entry in build.history if entry.waits}
        wishes = loaded.build.wishes if loaded.is_keeper else ()
        # Only a plan lists its wishes as if they were held.
        self._wishes = {slot(wish): wish for wish in wishes if isinstance(shop, Planning)}
        unmet = (wish for wish in wishes if wish.level != loaded.sheet.held.level(slot(wish)))
        self._wished_for = {slot(wish) for wish in unmet}

    @property
    def attributes(self) -> Mapping[str, int]:
        return self._sheet.attributes

    def held(self, step: str) -> list[Ref]:
        if step == "attributes":
            return [Ref(Kind.ATTRIBUTE, name) for name in ATTRIBUTES]
        listed = (self._wishes | self.requests | self.entries).items()
        own = [(slot, entry) for slot, entry in listed if entry.kind == KIND_OF_STEP.get(step)]
        own.sort(key=lambda pair: self._book.name(pair[1]).casefold())
        return [Ref(entry.kind, entry.key, entry.detail if slot[2] else "") for slot, entry in own]

    def offered(self, step: str) -> list[Named]:
        specs = self._book.catalogue.by_kind.get(KIND_OF_STEP.get(step, ""), {})
        return [spec for spec in specs.values() if not is_closed(self._sheet.held, spec)]

    def ref_of(self, entry: Entry) -> Ref | None:
        if entry.kind not in KIND_OF_STEP.values():
            return None
        return Ref(entry.kind, entry.key, entry.detail if entry.kind == Kind.SKILL else "")

    def favoured(self, step: str) -> Iterable[tuple[str, list[Ref]]]:
        if step in ("boons", "talents"):
            return forecast.favoured_boosters(self._sheet, KIND_OF_STEP[step])
        return forecast.favoured_skills(self._sheet) if step == "skills" else ()

    def entry_details(self, ref: Ref) -> Details:
        return entry_details(self, ref)

    def entries_of(self, ref: Ref) -> dict[tuple[str, str, str], Entry]:
        """Return, by slot, all that is held or asked for of one catalogue entry."""
        listed = (self.requests | self.entries).items()
        return {slot: entry for slot, entry in listed if slot[:2] == ref[:2]}

    def slot_of(self, ref: Ref) -> tuple[str, str, str]:
        """A second of something that can no longer be taken twice has a slot of its own."""
        own = (ref.kind, ref.key, fold_name(ref.detail))
        return own if own in self.entries else self._book.slot(Entry(*ref))

    def _make_row(self, ref: Ref) -> Row | None:
        if ref.kind == Kind.ATTRIBUTE and ref.key in ATTRIBUTES:
            row = Row(ref, ref.key, ATTRIBUTE_SUMMARIES[ref.key], _fields(ref), is_held=True)
            return self._with_dots(row, Entry(*ref, level=self.attributes[ref.key]))
        spec = self._book.catalogue.by_kind.get(ref.kind, {}).get(ref.key)
        if not isinstance(spec, Skill | Trait | TalentGroup):
            return None
        slot = self.slot_of(ref)
        entry, request = self.entries.get(slot), self.requests.get(slot)
        name = f"{spec.name}: {ref.detail}" if ref.detail else spec.name
        row = Row(ref, name, spec.summary, _fields(ref), is_held=bool(entry or request))
        if request:
            row = self._requested(row, request)
        elif entry:
            row = self._held_skill(row, entry) if slot[0] == Kind.SKILL else self._trait(row, entry)
        else:
            row = self._not_held(row, spec)
        marks = {Tag("withdrawn"): spec.withdrawn, Tag("wished for"): slot in self._wished_for}
        return replace(row, tags=(*row.tags, *filter(marks.get, marks)))

    def _requested(self, row: Row, request: Entry) -> Row:
        reserved = f", with {request.paid} XP reserved" if request.paid else ""
        return replace(
            row,
            words=f"Asked for {describe_request(self._book, request)}{reserved}.",
            tags=(STATUS_TAGS[Status.WAITING],),
            talk=thread_about(self.loaded, request.id),
        )

    def _held_skill(self, row: Row, entry: Entry) -> Row:
        line = self._sheet.rolls.line(skill_ref(entry))
        free = self._sheet.held.free_level(self._book.slot(entry))
        tags = (Tag(f"{free} free"),) if free else ()
        return self._with_dots(
            replace(row, total=skill_figure(self._sheet, line), shows_total=True, tags=tags), entry
        )

    def _trait(self, row: Row, entry: Entry) -> Row:
        """A talent group is shown as a boon or a hitch is."""
        catalogue = self._book.catalogue
        picks = entry.picks
        if entry.kind == Kind.TALENT:
            picks = tuple(map(catalogue.skill_name, picked_skills(entry)))
        words = ["" if row.ref.detail else entry.detail, level_label(self._book, entry), *picks]
        held = self._sheet.held.traits.get(self._book.slot(entry))
        if held and held.included_by:
            words.append(f"one level comes with {list_in_words(held.included_by)}")
        under_review = entry.id is not None and self._book.reviewed
        row = replace(
            row,
            words=", ".join(filter(None, words)),
            note=entry.note,
            tags=(STATUS_TAGS[entry.status],) if entry.status in STATUS_TAGS else (),
            talk=thread_about(self.loaded, entry.id) if under_review else (),
        )
        if not entry.counts:
            again = self._with_button(row, "Ask again", at_level(entry, entry.level))
            return replace(again, buttons=(*again.buttons, *self.with_removal(row).buttons))
        has_levels = highest_level(self._book, entry) > 1 and not entry.picks
        if has_levels and (entry.kind == Kind.BOON or isinstance(self.shop, Creation | Granting)):
            return self._with_dots(row, entry)
        return self.with_removal(row)

    def with_removal(self, row: Row) -> Row:
        """Return the row with a button that takes it away, if this mode allows that."""
        slot = self.slot_of(row.ref)
        entry = self.entries.get(slot)
        if entry is None or slot in self.requests or not self.shop.allows_lowering(entry):
            return row
        is_settled = entry.kind == Kind.TALENT and not isinstance(self.shop, Creation)
        if is_settled:
            return replace(row, lock=Lock(SHARED_LOCKS["talent-after-creation"], is_shared=True))
        if not entry.level or self._sheet.held.free_level(slot):
            return row
        label = "Revoke" if isinstance(self.shop, Granting) else "Remove"
        in_play = isinstance(self.shop, Levelling | Planning) and slot not in self._wishes
        if entry.kind == Kind.HITCH and in_play:
            return self._with_button(row, "Buy off", at_level(entry, 0))
        has_words = entry.kind != Kind.SKILL and (entry.detail or entry.note)
        question = "Remove this, and what you wrote about it?" if has_words else ""
        return self._with_button(row, label, at_level(entry, 0), question=question)

    def _not_held(self, row: Row, spec: Skill | Trait | TalentGroup) -> Row:
        choice, asks = first_choice(spec, row.ref.detail)
        label = (
            "Keep" if self._book.slot(choice) in self._wishes else adding_verb(self.shop, choice)
        )
        row = self._with_button(row, label, choice, asks=asks)
        if spec.kind != Kind.HITCH and needs_approval(self._book, choice):
            row = replace(row, tags=(Tag("needs approval"),))
        if choice.detail == ANY_DETAIL:
            others = [entry.detail for entry in self.entries_of(row.ref).values()]
            return replace(row, words=f"You have {list_in_words(others)}." if others else "")
        return replace(row, change=forecast.what_would_change(self._sheet, choice))

    def _with_button(
        self, row: Row, label: str, choice: Entry, *, asks: bool = False, question: str = ""
    ) -> Row:
        offer = self.shop.offer(choice)
        words = price_on_button(self.shop, choice, offer.price)
        if label == "Remove" and offer.price >= 0:
            words = f"lose {words}" if offer.price else ""
        button = Button(
            label=f"{label}…" if asks else label,
            spoken=", ".join(filter(None, [f"{label} {row.name}", words])),
            name="" if asks else "level",
            value=str(choice.level),
            price_words=words,
            locked=offer.lock is not None,
            question=question,
        )
        fields = row.fields if row.dots else (*row.fields, ("price", str(offer.price)))
        lock = lock_of(offer) or row.lock
        return replace(row, buttons=(button,), fields=fields, lock=lock)

    def _with_dots(self, row: Row, held: Entry) -> Row:
        lock = None
        if held.level < highest_level(self._book, held):
            lock = lock_of(self.shop.offer(at_level(held, held.level + 1)))
        is_short = lock in SHORT_OF_POINTS
        dots = dots_for(self.shop, held, next_is_barred=lock is not None and not is_short)
        if is_short and not any(dot.locked for dot in dots.each):
            lock = NO_CP_FOR_A_LEVEL
        return replace(row, dots=dots, lock=lock)


def _fields(ref: Ref) -> tuple[tuple[str, str], ...]:
    return tuple((name, value) for name, value in ref._asdict().items() if value)
