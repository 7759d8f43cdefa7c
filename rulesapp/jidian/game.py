"""Ji Dian Station, as shared code sees it."""

from datetime import date

from rulesapp.engine.builds import Build, CarriedOver
from rulesapp.engine.protocol import Awards, Engine, Reversals, Secrets
from rulesapp.jidian import wording
from rulesapp.jidian.carried.taking import take_as_it_stands
from rulesapp.jidian.catalogue import dependencies
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.play.downtime import downtime_allowance
from rulesapp.jidian.purchases import creation, rebuilding, refunds, reversals
from rulesapp.jidian.purchases.waivable import waivable_rules
from rulesapp.jidian.replay import recheck
from rulesapp.jidian.rulebook import GAME, Rulebook
from rulesapp.jidian.sheet import experience, secrets
from rulesapp.jidian.sheet.digest import sheet_digest
from rulesapp.jidian.sheet.sheet import Sheet, evaluate
from rulesapp.jidian.terms import Kind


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
    digest=sheet_digest,
    slot=Rulebook.slot,
    waivable_rules=lambda sheet: waivable_rules(sheet.book, sheet.build),
    take_as_it_stands=take_as_it_stands,
    downtime_allowance=downtime_allowance,
    creation=creation,
    wording=wording,
    recheck=recheck,
    refunds=refunds,
    dependencies=dependencies,
    awards=Awards(
        usual_amount=lambda book: book.rules.attendance_xp,
        give=_award_xp,
        xp_earned=lambda sheet: experience.xp_earned(sheet.build),
        forfeit_past_cap=lambda sheet: experience.within_cap(sheet.book.rules, sheet.build),
    ),
    reversals=Reversals(
        undoable_entry=lambda sheet: reversals.undoable_entry(sheet.build, sheet.book),
        reverse=reversals.reverse_entry,
    ),
    secrets=Secrets(
        add_to_sheet=secrets.with_secrets,
        allowance=lambda sheet: secrets.secret_allowance(sheet, ()).cp,
        within_allowance=secrets.within_allowance,
    ),
    result_types={Kind.AWARD: CarriedOver},
    carry_grants=rebuilding.carry_grants,
)
