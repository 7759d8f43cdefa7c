"""A row of the builder for each catalogue entry: what is held, what a tap costs, what is locked."""

from dataclasses import replace
from zlib import crc32

from characters.comments.threads import thread_about
from characters.jidian.builder import editors
from characters.jidian.builder.editors import Question
from characters.jidian.builder.row_parts import Editor, Line, Pending, Row, Step
from characters.jidian.builder.tap_reading import wording_version
from characters.jidian.loading import LoadedCharacter
from characters.jidian.sheet_view import skill_figure
from rulesapp.catalogue.spec import Named
from rulesapp.engine.builds import Entry, Status
from rulesapp.jidian.catalogue.attributes import ATTRIBUTE_SUMMARIES
from rulesapp.jidian.catalogue.specs import Skill, TalentGroup, Trait
from rulesapp.jidian.catalogue.withdrawn import is_closed
from rulesapp.jidian.purchases.approval import needs_approval
from rulesapp.jidian.purchases.levelling import Granting, Levelling, may_add_talent
from rulesapp.jidian.purchases.reversals import undoable_entry
from rulesapp.jidian.purchases.shop import Shop
from rulesapp.jidian.purchases.wishes import Planning
from rulesapp.jidian.rulebook import TRAIT_KINDS
from rulesapp.jidian.sheet.budget import level_for_answers
from rulesapp.jidian.sheet.holdings import picked_skills
from rulesapp.jidian.sheet.legality import highest_level
from rulesapp.jidian.terms import Kind
from rulesapp.jidian.wording import describe_request, level_label
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import MINUS, level_as_dots

# Stands for a detail that is yet to be typed, so that a price can be shown first.
ANY_DETAIL = "?"
# The full messages give the balance, and would change every row at every tap.
SHORT_LOCKS = {
    "cp-overspent": "Not enough CP.",
    "xp-overspent": "Not enough XP.",
    "hitch-cap": "Would pass the hitch cap.",
    "talent-after-creation": "At creation only.",
}


def price_words(price: int, unit: str) -> str:
    return f"gives {-price} {unit}" if price < 0 else f"{price} {unit}"


class Rows:
    def __init__(self, loaded: LoadedCharacter, shop: Shop) -> None:
        self._loaded = loaded
        self._shop = shop
        self._book = shop.book
        self._sheet = sheet = shop.sheet
        self._latest = (
            undoable_entry(sheet.build, self._book) if isinstance(shop, Levelling) else None
        )
        declined = [] if sheet.build.finished else [e for e in sheet.build.creation if not e.counts]
        self._entries: dict[tuple[str, str], list[Entry]] = {}
        for entry in sorted([*sheet.held.entries.values(), *declined], key=self._book.slot):
            self._entries.setdefault((entry.kind, entry.key), []).append(entry)
        self._requests = [entry for entry in sheet.build.history if entry.waits]

    def attribute(self, name: str) -> Row:
        held = Entry(Kind.ATTRIBUTE, name, level=self._sheet.attributes[name])
        return Row(Kind.ATTRIBUTE, name, ATTRIBUTE_SUMMARIES[name], self._line(held, name), False)

    def shows(self, spec: Named) -> bool:
        """What is withdrawn is listed only for those who have it, or may have it."""
        if not is_closed(self._sheet.held, spec):
            return True
        asked = ((entry.kind, entry.key) for entry in self._requests)
        return (spec.kind, spec.key) in (*self._entries, *asked)

    def of(self, spec: Named) -> Row:
        if isinstance(spec, Skill):
            row = self._skill(spec)
        elif isinstance(spec, Trait):
            row = self._trait(spec)
        else:
            assert isinstance(spec, TalentGroup)
            row = self._talent(spec)
        if spec.withdrawn:
            adder = None if is_closed(self._sheet.held, spec) else row.adder
            row = replace(row, tags=(*row.tags, "withdrawn"), adder=adder)
        asked = [e for e in self._requests if (e.kind, e.key) == (row.kind, row.key)]
        return replace(row, held=True, requests=tuple(map(self._pending, asked))) if asked else row

    def _skill(self, skill: Skill) -> Row:
        bare = Entry(Kind.SKILL, skill.key, level=0)
        lines = {}
        if self._sheet.rolls.is_notable(skill.key):
            for line in (line for line in self._sheet.skills if line.ref.key == skill.key):
                held = replace(bare, detail=line.ref.specialty, level=line.level)
                shown = self._line(held, line.ref.specialty or skill.name)
                lines[held.detail] = replace(shown, total=skill_figure(self._sheet, line))
        is_held = skill.key in self._sheet.held.skills_by_key
        head = lines.pop("", None)
        if skill.specialty == "required" and not self._sheet.held.level(self._book.slot(bare)):
            head = Line(_line_id(bare), skill.name, total=head.total if head else None)
        adder = None
        if skill.specialty != "none":
            adder = self._adder(bare, "Add a specialty", editors.specialty_questions(skill))
        tags = ("trained only",) * skill.trained_only + ("added by us",) * skill.ours
        head = head or self._line(bare, skill.name)
        return Row(
            Kind.SKILL, skill.key, skill.summary, head, is_held, tags, (*lines.values(),), adder
        )

    def _trait(self, trait: Trait) -> Row:
        bare = Entry(trait.kind, trait.key, level=0)
        entries = self._entries.get((trait.kind, trait.key), [])
        head, adder = Line(_line_id(bare), trait.name), None
        held = tuple(self._held_trait(trait, entry) for entry in entries)
        if held and not trait.repeatable:
            head, held = held[0], held[1:]
        elif trait.detail or trait.price_questions:
            questions = tuple(editors.trait_questions(self._sheet.held, trait, None))
            first = tuple(question.answers[0][0] for question in trait.price_questions)
            level = level_for_answers(trait, first) if first else 1
            adder = self._adder(bare, "Take another" if held else "Take it", questions, level)
        else:
            head = self._line(bare, trait.name)
        included = self._sheet.held.traits.get(self._book.slot(bare))
        if included and included.included_by:
            head = replace(
                head, words=f"One more level comes with {list_in_words(included.included_by)}."
            )
        asks = trait.kind == Kind.BOON and needs_approval(self._book, bare)
        tags = ("needs approval",) * asks
        is_held = bool(entries or included)
        return Row(trait.kind, trait.key, trait.summary, head, is_held, tags, held, adder)

    def _held_trait(self, trait: Trait, entry: Entry) -> Line:
        line = self._line(entry, entry.detail if trait.repeatable else trait.name)
        words = ["" if trait.repeatable else entry.detail, level_label(self._book, entry)]
        questions = tuple(editors.trait_questions(self._sheet.held, trait, entry))
        if self._shop.unit == "XP":
            questions = tuple(question for question in questions if question.name != "note")
        title = "Edit" if trait.detail or trait.price_questions or entry.note else "Add a note"
        return replace(
            line,
            name=line.name or "No detail yet",
            words=", ".join(filter(None, [*words, *entry.picks])),
            note=entry.note,
            editor=self._editor(line, entry, title, questions),
        )

    def _talent(self, group: TalentGroup) -> Row:
        catalogue, bare = self._book.catalogue, Entry(Kind.TALENT, group.key, level=0)
        entry = next(iter(self._entries.get((Kind.TALENT, group.key), [])), None)
        questions = tuple(editors.talent_questions(self._sheet.held, group, entry))
        head, adder = self._line(entry or bare, group.name), None
        if entry is not None:
            editor = self._editor(head, entry, "Change picks", questions)
            words = ", ".join(map(catalogue.skill_name, picked_skills(entry)))
            head = replace(head, words=words, editor=editor)
            if self._shop.unit == "XP":
                head = Line(head.id, head.name, words=words, undo=head.undo)
        elif questions and (self._shop.unit == "CP" or may_add_talent(self._sheet.held, group.key)):
            head, adder = Line(head.id, head.name), self._adder(bare, "Take it", questions)
        tags = ("needs approval",) * (group.needs_approval and self._book.reviewed)
        return Row(
            Kind.TALENT, group.key, group.summary, head, entry is not None, tags, adder=adder
        )

    def _line(self, held: Entry, name: str) -> Line:
        slot = self._book.slot(held)
        highest = highest_level(self._book, held)
        latest = self._latest if self._latest and self._book.slot(self._latest) == slot else None
        rated = max(highest, held.level) > 1 and (held.level > 0 or held.kind == Kind.ATTRIBUTE)
        under_review = held.id is not None and self._book.reviewed
        return Line(
            id=_line_id(held, slot[2]),
            name=name,
            detail=held.detail if slot[2] else "",
            level=held.level,
            dots=level_as_dots(held.level, highest) if rated else "",
            status="" if held.status == Status.APPROVED else held.status,
            down=None if latest else self._down(held),
            up=self._up(held, highest),
            drops_typed_text=held.kind in TRAIT_KINDS and bool(held.detail or held.note),
            undo=latest.id if latest else None,
            entry_id=held.id if under_review else None,
            talk=thread_about(self._loaded, held.id) if under_review else (),
        )

    def _up(self, held: Entry, highest: int) -> Step | None:
        if not held.counts:
            return self._step(held, held.level, "Ask again")
        if held.level == 0 and held.kind not in (Kind.ATTRIBUTE, Kind.SKILL):
            return self._step(held, 1, "Keep" if self._is_wished_away(held) else "Take")
        if highest == 1 or (held.picks and held.kind == Kind.BOON):
            return None
        if held.level >= highest:
            spoken = f"{self._book.name(held)} is at its highest"
            return Step(held.level + 1, "+", 0, "highest", spoken, locked=True)
        return self._step(held, held.level + 1, "+")

    def _is_wished_away(self, held: Entry) -> bool:
        wishes = self._loaded.build.wishes if isinstance(self._shop, Planning) else ()
        return any(self._book.slot(w) == self._book.slot(held) and not w.level for w in wishes)

    def _down(self, held: Entry) -> Step | None:
        slot = self._book.slot(held)
        stored = self._sheet.held.entries.get(slot, held)
        if held.level <= self._sheet.held.free_level(slot) or not self._shop.allows_lowering(
            stored
        ):
            return None
        wished = stored in self._loaded.build.wishes
        if held.kind == Kind.HITCH and isinstance(self._shop, Levelling | Planning) and not wished:
            return self._step(held, 0, "Buy off")
        stepped = held.kind in (Kind.ATTRIBUTE, Kind.SKILL)
        if stepped or (held.level > 1 and held.counts and not held.picks):
            lower = self._step(held, held.level - 1, MINUS)
            # A lower level may need what this one doesn't, and must not bar the way out.
            if stepped or not lower.locked:
                return lower
        return self._step(held, 0, "Drop")

    def _step(self, held: Entry, level: int, verb: str) -> Step:
        choice = Entry(held.kind, held.key, held.detail, level, held.picks, held.note)
        offer = self._shop.offer(choice)
        words = price_words(offer.price, self._shop.unit)
        if verb in (MINUS, "Drop") and offer.price <= 0:
            words = f"{-offer.price} back" if offer.price else ""
        elif verb in (MINUS, "Drop"):
            words = f"costs {words}"
        if isinstance(self._shop, Granting):
            verb, words = {"Take": "Grant", "Drop": "Revoke"}.get(verb, verb), ""
        name = self._book.name(replace(choice, detail="") if held.detail == ANY_DETAIL else choice)
        spoken = {"+": f"Raise {name} to {level}", MINUS: f"Lower {name} to {level}"}
        return Step(
            level=level,
            verb=verb,
            price=offer.price,
            price_words=words,
            spoken=", ".join(filter(None, [spoken.get(verb, f"{verb} {name}"), words])),
            lock=SHORT_LOCKS.get(offer.lock.code, offer.lock.message) if offer.lock else "",
            locked=offer.lock is not None,
        )

    def _adder(
        self, bare: Entry, title: str, questions: tuple[Question, ...], level: int = 1
    ) -> Editor:
        detail = ANY_DETAIL if bare.kind != Kind.TALENT else ""
        step = self._step(replace(bare, detail=detail), level, "Take")
        lock = step.lock.replace(f": {ANY_DETAIL}", "").replace(f" ({ANY_DETAIL})", "")
        return Editor(f"{_line_id(bare)}-new", title, questions, replace(step, lock=lock))

    def _editor(
        self, line: Line, entry: Entry, title: str, questions: tuple[Question, ...]
    ) -> Editor | None:
        if not questions or isinstance(self._shop, Planning):
            return None
        return Editor(f"{line.id}-edit", title, questions, based_on=wording_version(entry))

    def _pending(self, entry: Entry) -> Pending:
        reserved = f", with {entry.paid} XP reserved" if entry.paid else ""
        words = f"Asked for {describe_request(self._book, entry)}{reserved}."
        return Pending(
            entry.id, words, thread_about(self._loaded, entry.id), self._loaded.is_keeper
        )


def _line_id(entry: Entry, folded_detail: str = "") -> str:
    return f"{entry.kind}-{entry.key.lower()}-{crc32(folded_detail.encode()):x}"
