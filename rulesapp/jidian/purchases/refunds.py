"""What a character has paid beyond today's prices.

All that was paid for one thing is added up, through its levels and upgrades, so a step that has
grown cheaper is set against one that has grown dearer, and no difference is given back twice.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.engine.refunds import Refund, price_fall_in_words, refund_of, refunded_thing
from rulesapp.jidian.purchases.levelling import has_xp_price, xp_price
from rulesapp.jidian.purchases.waivable import LATE_TALENTS
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.budget import cp_price
from rulesapp.jidian.sheet.experience import with_xp_credited
from rulesapp.jidian.sheet.holdings import HELD_KINDS
from rulesapp.jidian.sheet.legality import highest_level
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import Kind
from rulesapp.text.names import fold_name


@dataclass(slots=True)
class _Prices:
    paid: int = 0
    now: int = 0
    given_back: int = 0

    @property
    def overpaid(self) -> int:
        return self.paid - self.now - self.given_back

    def add(self, entry: Entry, price: int) -> None:
        self.paid += entry.paid or 0
        self.now += price

    def describe(self, name: str, unit: str) -> str:
        return price_fall_in_words(name, self.paid, self.now, unit, given_back=self.given_back)


@dataclass(slots=True, eq=False)
class _Account:
    thing: Entry
    cp: _Prices = field(default_factory=_Prices)
    xp: _Prices = field(default_factory=_Prices)


def refunds_due(sheet: Sheet) -> list[Refund]:
    if not sheet.build.finished:
        return []
    accounts = _paid_accounts(sheet)
    due = (refund for account in accounts for refund in _refunds_on(sheet.book, account))
    return sorted(due, key=lambda refund: refund.words)


def add_refund(sheet: Sheet, entry: Entry, amount: int) -> Build:
    return with_xp_credited(sheet.book.rules, sheet.build, entry, amount)


def is_refund_for(entry: Entry, purchase: Entry) -> bool:
    if entry.kind != Kind.REFUND:
        return False
    return _account_key(refunded_thing(entry)) == _account_key(purchase)


def _account_key(entry: Entry) -> tuple[str, str, str]:
    """A boon's detail can be reworded, so all of one boon share an account."""
    return entry.kind, entry.key, fold_name(entry.detail) if entry.kind == Kind.SKILL else ""


def _paid_accounts(sheet: Sheet) -> list[_Account]:
    accounts: dict[tuple[str, str, str], _Account] = {}

    def account_of(entry: Entry) -> _Account:
        return accounts.setdefault(_account_key(entry), _Account(entry))

    book, held = sheet.book, replace(sheet.created, waived=frozenset({LATE_TALENTS}))
    for entry in held.entries.values():
        # A level that the rules no longer have has no price to compare.
        if entry.kind != Kind.HITCH and entry.level <= highest_level(book, entry):
            account_of(entry).cp.add(entry, cp_price(held, entry))
    for entry in sheet.build.standing:
        if entry.kind == Kind.REFUND:
            account = account_of(refunded_thing(entry))
            account.cp.given_back += entry.level
            account.xp.given_back -= 0 if entry.level else entry.paid or 0
        elif entry.kind in HELD_KINDS and not entry.waits:
            if entry.replaces and _account_key(entry) not in accounts:
                accounts[_account_key(entry)] = account_of(replace(entry, key=entry.replaces))
                accounts[_account_key(entry)].thing = entry
            priced = entry.level <= highest_level(book, entry) and has_xp_price(book, entry)
            if entry.source == Source.CHOSEN and priced:
                account_of(entry).xp.add(entry, xp_price(held, entry))
            held = held.after([entry])
    kept = set(map(_account_key, held.entries.values()))
    return [
        account
        for account in dict.fromkeys(accounts.values())
        if account.thing.kind == Kind.HITCH or _account_key(account.thing) in kept
    ]


def _refunds_on(book: Rulebook, account: _Account) -> Iterator[Refund]:
    cp, xp, rate = account.cp, account.xp, book.rules.xp_per_cp
    if (total := cp.overpaid * rate + xp.overpaid) <= 0:
        return
    thing = replace(account.thing, detail="") if account.thing.kind != Kind.SKILL else account.thing
    name = f"buying off {book.name(thing)}" if thing.kind == Kind.HITCH else book.name(thing)
    if cp.overpaid < 0 or xp.overpaid < 0:
        given_back = cp.given_back * rate + xp.given_back
        in_all = _Prices(cp.paid * rate + xp.paid, cp.now * rate + xp.now, given_back)
        yield refund_of(thing, in_all.describe(name, "XP in all"), total)
        return
    if cp.overpaid * rate:
        yield refund_of(thing, cp.describe(name, "CP"), cp.overpaid * rate, cp=cp.overpaid)
    if xp.overpaid:
        yield refund_of(thing, xp.describe(name, "XP"), xp.overpaid)
