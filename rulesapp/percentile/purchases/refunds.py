"""What a character has paid for its raises beyond today's prices. It comes back as bonus xp."""

from collections import Counter
from dataclasses import replace

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.refunds import Refund, price_fall_in_words, refund_of
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.result_types import RaiseResult
from rulesapp.percentile.sheet import origins
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.terms import Kind, Pool, SkillRef


def refunds_due(sheet: Sheet) -> list[Refund]:
    """A skill's raises are added up, so one that has grown dearer is set against the rest."""
    book, build = sheet.book, sheet.build
    paid, now, given_back = (Counter[SkillRef]() for _ in range(3))
    entries = build.creation + build.standing if build.finished else ()
    for entry in origins.choices_of_kind(book, entries, Kind.RAISE):
        ref, result = SkillRef.of(entry), RaiseResult.of(entry)
        # A raise past a top that has since been lowered has no price to compare.
        if price := book.price(ref, result.to - result.gain):
            paid[ref] += entry.paid or 0
            now[ref] += price
    for entry in origins.choices_of_kind(book, entries, Kind.REFUND):
        given_back[SkillRef.of(entry)] += entry.credit
    due = []
    for ref, amount in (paid - now - given_back).items():
        name = book.catalogue.name(ref)
        words = price_fall_in_words(name, paid[ref], now[ref], "xp", given_back=given_back[ref])
        due.append(refund_of(Entry(Skill.kind, ref.key, ref.detail), words, amount))
    return due


def add_refund(sheet: Sheet, entry: Entry, amount: int) -> Build:
    return sheet.build.then(replace(entry, pool=Pool.BONUS, paid=-amount))
