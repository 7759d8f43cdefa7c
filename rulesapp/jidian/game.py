"""Ji Dian Station, as shared code sees it."""

from datetime import date

from rulesapp.engine.builds import Build
from rulesapp.engine.protocol import Engine
from rulesapp.jidian import wording
from rulesapp.jidian.catalogue import dependencies
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.purchases import creation, rebuilding, refunds, reversals
from rulesapp.jidian.purchases.waivable import waivable_rules
from rulesapp.jidian.replay import recheck
from rulesapp.jidian.rulebook import GAME, Rulebook
from rulesapp.jidian.sheet import experience, secrets
from rulesapp.jidian.sheet.digest import sheet_digest
from rulesapp.jidian.sheet.sheet import Sheet, evaluate
from rulesapp.jidian.terms import Pool


def _award_xp(sheet: Sheet, amount: int, *, reason: str = "", dated: date | None = None) -> Build:
    return experience.award_xp(sheet.book.rules, sheet.build, amount, reason=reason, dated=dated)


ENGINE = Engine[Rulebook, Sheet](
    key=GAME,
    name="Ji Dian Station",
    summary="The live-action game: boons, hitches and two dice.",
    staff_title="Yarn Spinner",
    creation_unit="CP",
    xp_unit="XP",
    xp_name="XP",
    growth_label="Level up",
    built_in=built_in,
    catalogue=Catalogue,
    house_rules=HouseRules,
    rulebook=Rulebook,
    evaluate=evaluate,
    as_draft=creation.as_draft,
    finish=creation.finish_creation,
    slot=Rulebook.slot,
    usual_award=lambda book: book.rules.attendance_xp,
    award=_award_xp,
    undoable=lambda sheet: reversals.undoable_entry(sheet.build, sheet.book),
    reverse=reversals.reverse_entry,
    title=wording.entry_title,
    wanted=wording.describe_request,
    describe=wording.describe_entry,
    pool_name=lambda book, entry: "opening" if entry.pool == Pool.OPENING else "",
    recheck=recheck.problems_under,
    price_differences=recheck.price_differences,
    refunds_due=refunds.refunds_due,
    refund=refunds.add_refund,
    waivable=lambda sheet: waivable_rules(sheet.book, sheet.build),
    earned=lambda sheet: experience.xp_earned(sheet.build),
    named_by=dependencies.named_by,
    refers_to=dependencies.refers_to,
    bears_on_everyone=dependencies.bears_on_everyone,
    digest=sheet_digest,
    within_cap=lambda sheet: experience.within_cap(sheet.book.rules, sheet.build),
    secret_allowance=lambda sheet: secrets.secret_allowance(sheet, ()).cp,
    secrets_with_room=secrets.with_room,
    carry_grants=rebuilding.carry_grants,
    with_secrets=secrets.with_secrets,
)
