"""Judging a choice or a change that was made elsewhere, at the price recorded for it."""

from dataclasses import replace

from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.engine.problems import Refused
from rulesapp.jidian.catalogue.effects import MOST_LEVELS
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.purchases.approval import staff_may_set_level
from rulesapp.jidian.purchases.levelling import Granting, Levelling, xp_price
from rulesapp.jidian.purchases.shop import Offer, says_the_same
from rulesapp.jidian.purchases.waivable import LATE_TALENTS
from rulesapp.jidian.rulebook import TRAIT_KINDS, Rulebook
from rulesapp.jidian.sheet import legality
from rulesapp.jidian.sheet.holdings import Holdings
from rulesapp.jidian.sheet.secrets import reveal_secret
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import Kind, Pool
from rulesapp.jidian.wording import entry_title

MOST_SKILL_LEVELS: int = HouseRules.model_json_schema()["properties"]["skill_cp"]["maxItems"]


def with_every_skill_level(book: Rulebook) -> Rulebook:
    """Skills go as high as any house rules could once have let them."""
    any_price = (0,) * MOST_SKILL_LEVELS
    rules = book.rules.model_copy(update={"skill_cp": any_price, "skill_xp": any_price})
    return replace(book, rules=rules)


def with_possible_levels(sheet: Sheet) -> tuple[Build, list[str]]:
    """Moves each choice to the nearest level that house rules could allow, and says what moved."""
    book, creation, moves = with_every_skill_level(sheet.book), [], {}
    for entry in sheet.build.creation:
        level = max(0, min(entry.level, legality.highest_level(book, entry)))
        if level:
            creation.append(replace(entry, level=level))
        if not level or level != entry.level:
            fate = f"comes in at {level}" if level else "is left out"
            moves[entry] = f"{book.name(entry)} can't be at level {entry.level}, so it {fate}."
    return replace(sheet.build, creation=tuple(creation)), list(moves.values())


def has_a_possible_level(entry: Entry) -> bool:
    """Whether any house rules and homebrew could allow its level."""
    tops: dict[str, int] = {
        Kind.ATTRIBUTE: len(HouseRules().attribute_cp),
        Kind.SKILL: MOST_SKILL_LEVELS,
    }
    return 0 <= entry.level <= tops.get(entry.kind, MOST_LEVELS)


class _Buying(Levelling):
    """It keeps a recorded price. Like `_Granting`, it leaves repeats to `_check_is_a_change`."""

    def offer(self, choice: Entry) -> Offer:
        if choice.paid is None:
            return super().offer(choice)
        # Staff may have approved a request at a lower level than was asked for.
        judged = self.conflicts if staff_may_set_level(self.book, choice) else self.obstacles
        return Offer(choice.paid, tuple(judged(choice) or self.shortfall(choice, choice.paid)))

    def already_has(self, choice: Entry) -> bool:
        return False


class _Granting(Granting):
    def already_has(self, choice: Entry) -> bool:
        return False


def judged_entry(sheet: Sheet, choice: Entry, *, is_loss: bool, only_price: bool) -> Entry:
    """The entry that the change comes to. With `only_price`, paying for it is enough."""
    if not is_loss and choice.kind in TRAIT_KINDS and choice.level < 1:
        # To the site, level 0 means taking the thing away.
        raise Refused.because(next(legality.problems_with(sheet.held, choice)))
    gains_a_hitch = choice.kind == Kind.HITCH and choice.level and choice.counts
    if gains_a_hitch and choice.source == Source.SECRET:
        secret = replace(choice, pool=Pool.XP, paid=0)
        return secret if only_price else reveal_secret(sheet, secret).history[-1]
    buying = _Buying(sheet)
    if not choice.counts and (choice.kind != Kind.TALENT or LATE_TALENTS in sheet.held.waived):
        paid = xp_price(sheet.held, choice) if choice.paid is None else choice.paid
        return replace(choice, pool=buying.pool, paid=paid)
    if only_price and choice.paid is not None:
        if choice.paid > buying.funds:
            raise Refused("xp-overspent", buying.shortfall(choice, choice.paid)[0].message)
        return replace(choice, pool=buying.pool)
    _check_is_a_change(sheet.held, choice, is_loss)
    shop = _Granting(sheet) if choice.source == Source.GRANTED else buying
    try:
        return replace(shop.choose(choice).history[-1], status=choice.status)
    except Refused as refusal:
        if shop is buying and refusal.problem.code == "draft":
            raise Refused("xp-overspent", str(refusal)) from None
        raise


def _check_is_a_change(held: Holdings, choice: Entry, is_loss: bool) -> None:
    """The site lets a repeated request pass quietly. In a file it is a mistake."""
    book = held.book
    present = held.at(book.former_slot(choice))
    if is_loss and present is None:
        raise Refused("prerequisite", f"The character has no {book.name(choice)} to be rid of.")
    if choice.kind == Kind.TALENT or choice.level != (present.level if present else 0):
        return
    if present is None or not _changes_wording(book, present, choice):
        title = entry_title(book, present or choice)
        raise Refused("duplicate", f"The character already has {title}.")


def _changes_wording(book: Rulebook, present: Entry, choice: Entry) -> bool:
    """Whether a step that leaves the level alone has some other point."""
    if choice.paid is None and not choice.was:
        return False
    return not says_the_same(present, choice) or staff_may_set_level(book, choice)
