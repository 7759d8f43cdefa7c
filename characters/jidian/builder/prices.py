"""Prices and locks, in the words that the builder uses."""

from characters.builder.rows import Lock
from rulesapp.engine.builds import Entry
from rulesapp.jidian.catalogue.specs import Skill, TalentGroup, Trait
from rulesapp.jidian.purchases.approval import needs_approval
from rulesapp.jidian.purchases.creation import Creation
from rulesapp.jidian.purchases.levelling import Granting, Levelling
from rulesapp.jidian.purchases.shop import Offer, Shop
from rulesapp.jidian.purchases.wishes import Planning
from rulesapp.jidian.sheet.budget import level_for_answers
from rulesapp.jidian.terms import Kind

# This stands for a detail that is yet to be typed, so that a price can be shown first.
ANY_DETAIL = "?"
# The engine's own messages name one entry and the balance, so they can't be said once for all.
SHARED_LOCKS = {
    "cp-overspent": "Not enough CP for what is faded.",
    "xp-overspent": "Not enough XP for what is faded.",
    "hitch-cap": "What is faded would pass the hitch cap.",
    "talent-after-creation": "Talent groups are chosen at creation only.",
}
SHORT_OF_POINTS = [Lock(SHARED_LOCKS[code], True) for code in ("cp-overspent", "xp-overspent")]
# Dots that all cost the same show no price, and so don't fade.
NO_CP_FOR_A_LEVEL = Lock("Out of CP: lower one to raise another.", is_shared=True)
LOCKS_ON_EVERY_ROW = ("finished", "draft", "too-many")


def price_words(price: int, unit: str) -> str:
    if price < 0:
        return f"get {-price} {unit}"
    return f"{price} {unit}" if price else "free"


def price_on_button(shop: Shop, choice: Entry, price: int) -> str:
    if isinstance(shop, Granting):
        return ""
    if choice.kind == Kind.HITCH and choice.level and not isinstance(shop, Creation):
        return "gives no XP"
    return price_words(price, shop.unit)


def adding_verb(shop: Shop, choice: Entry) -> str:
    if isinstance(shop, Granting | Planning):
        return "Grant" if isinstance(shop, Granting) else "Plan"
    return "Ask" if isinstance(shop, Levelling) and needs_approval(shop.book, choice) else "Add"


def lock_of(offer: Offer) -> Lock | None:
    if (problem := offer.lock) is None:
        return None
    if problem.code in (*SHARED_LOCKS, *LOCKS_ON_EVERY_ROW):
        return Lock(SHARED_LOCKS.get(problem.code, problem.message), is_shared=True)
    return Lock(problem.message.replace(f": {ANY_DETAIL}", "").replace(f" ({ANY_DETAIL})", ""))


def first_choice(spec: Skill | Trait | TalentGroup, detail: str) -> tuple[Entry, bool]:
    """Return the cheapest way to take an entry, and whether questions must be answered first."""
    if isinstance(spec, TalentGroup):
        return Entry(spec.kind, spec.key), bool(spec.picks)
    needs_detail = spec.specialty == "required" if isinstance(spec, Skill) else bool(spec.detail)
    choice = Entry(spec.kind, spec.key, detail or (ANY_DETAIL if needs_detail else ""))
    if isinstance(spec, Trait) and spec.price_questions:
        answers = tuple(question.answers[0][0] for question in spec.price_questions)
        return Entry(spec.kind, spec.key, choice.detail, level_for_answers(spec, answers)), True
    return choice, needs_detail and not detail
