"""The dots that set a level: what each would cost, and buying up to one."""

from dataclasses import replace

from characters.builder.rows import Dot, Dots
from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.problems import Refused
from rulesapp.jidian.purchases.creation import Creation
from rulesapp.jidian.purchases.levelling import STEPPED, Levelling, xp_price, xp_prices_up_to
from rulesapp.jidian.purchases.shop import Shop
from rulesapp.jidian.purchases.wishes import Planning
from rulesapp.jidian.sheet.budget import cp_price
from rulesapp.jidian.sheet.legality import highest_level
from rulesapp.jidian.sheet.sheet import evaluate
from rulesapp.jidian.terms import Kind


def at_level(held: Entry, level: int) -> Entry:
    return Entry(held.kind, held.key, held.detail, level, held.picks, held.note)


def dots_for(shop: Shop, held: Entry, *, next_is_barred: bool) -> Dots:
    """A dot fades if a rule bars the next level, or if the price under it is out of reach."""
    highest = max(highest_level(shop.book, held), held.level)
    if held.kind in STEPPED and isinstance(shop, Levelling | Planning):
        prices = xp_prices_up_to(shop.sheet.held, held, highest)
    else:
        prices = [_price_of_level(shop, at_level(held, n)) for n in range(1, highest + 1)]
    paid = _price_of_level(shop, held) if isinstance(shop, Creation) else 0
    dots = []
    for level, price in enumerate(prices, 1):
        is_above, extra = level > held.level, price - paid
        words = _price_words(shop, held, extra) if is_above else ""
        too_dear = bool(words) and isinstance(shop, Creation | Levelling) and extra > shop.funds
        dots.append(Dot(level, words, too_dear or (is_above and next_is_barred)))
    free = shop.sheet.held.free_level(shop.book.slot(held))
    loses_words = held.kind not in STEPPED and (held.detail or held.note)
    can_empty = not (free or loses_words) and shop.allows_lowering(held)
    return Dots(held.level, tuple(dots), ",".join(map(str, prices)), can_empty)


def check_quote(shop: Shop, choice: Entry, quote: list[int]) -> None:
    if isinstance(shop, Planning) or not 0 < choice.level <= len(quote):
        return
    if _price_of_level(shop, choice) > quote[choice.level - 1]:
        raise Refused("price-changed", "The price has changed. Look at it, and tap again.")


def choose_level(shop: Shop, choice: Entry) -> Build:
    """XP buys a level at a time, so a tap on a far dot buys each level up to it, or none."""
    if choice.kind in STEPPED and isinstance(shop, Levelling | Planning):
        price = xp_price(shop.sheet.held, choice)
        if isinstance(shop, Levelling) and (short := shop.shortfall(choice, price)):
            raise Refused.because(short[0])
        for level in range(shop.sheet.held.level(shop.book.slot(choice)) + 1, choice.level):
            shop = type(shop)(evaluate(shop.book, shop.choose(replace(choice, level=level))))
    return shop.choose(choice)


def _price_of_level(shop: Shop, choice: Entry) -> int:
    """In a draft this is the price from nothing, which holds whatever taps came before."""
    if isinstance(shop, Creation):
        return cp_price(shop.sheet.created, choice)
    return xp_price(shop.sheet.held, choice) if isinstance(shop, Levelling | Planning) else 0


def _price_words(shop: Shop, held: Entry, price: int) -> str:
    if not price or (isinstance(shop, Creation) and even_price(shop, held.kind) is not None):
        return ""
    return f"{price} {shop.unit}" if price > 0 else f"+{-price} {shop.unit}"


def even_price(shop: Shop, kind: str) -> int | None:
    """Return the CP that every level of this kind costs, if they all cost the same."""
    rules = shop.book.rules
    by_kind: dict[str, tuple[int, ...]] = {
        Kind.ATTRIBUTE: rules.attribute_cp,
        Kind.SKILL: rules.skill_cp,
    }
    prices = set(by_kind.get(kind, ()))
    return prices.pop() if len(prices) == 1 else None
