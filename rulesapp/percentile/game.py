"""The percentile game, as shared code sees it."""

from functools import partial

from rulesapp.engine.builds import Entry
from rulesapp.engine.days import GameDays
from rulesapp.engine.protocol import Engine
from rulesapp.percentile import wording
from rulesapp.percentile.catalogue import dependencies
from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.catalogue.fixtures import built_in
from rulesapp.percentile.house_rules import HouseRules
from rulesapp.percentile.play import days
from rulesapp.percentile.purchases import creation, experience, refunds, reversals
from rulesapp.percentile.purchases.waivable import waivable_rules
from rulesapp.percentile.replay import recheck
from rulesapp.percentile.result_types import RESULT_TYPES
from rulesapp.percentile.rulebook import GAME, Rulebook
from rulesapp.percentile.sheet.digest import sheet_digest
from rulesapp.percentile.sheet.sheet import USUAL_AWARD, Sheet, evaluate
from rulesapp.percentile.terms import Kind, SkillRef


def _slot_of(book: Rulebook, entry: Entry) -> tuple[str, ...]:
    number = str(entry.level) if entry.kind == Kind.RAISE else ""
    return entry.kind, entry.key, SkillRef.of(entry).folded, number


ENGINE = Engine[Rulebook, Sheet](
    key=GAME,
    name="The percentile game",
    summary="Tabletop science fiction: skills are percentages, and grow as they are used.",
    staff_title="GM",
    creation_unit="initial xp",
    xp_unit="xp",
    xp_name="bonus xp",
    growth_label="Improve",
    built_in=built_in,
    catalogue=Catalogue,
    house_rules=HouseRules,
    rulebook=Rulebook,
    evaluate=evaluate,
    as_draft=creation.as_draft,
    finish=creation.finish_creation,
    slot=_slot_of,
    usual_award=lambda book: USUAL_AWARD,
    award=experience.award_bonus_xp,
    undoable=lambda sheet: reversals.undoable_entry(sheet.build),
    irreversible_kinds=reversals.NOT_REVERSED_ALONE,
    reverse=reversals.reverse_entry,
    keeps_roll=reversals.keeps_roll,
    reverse_and_free=partial(reversals.reverse_entry, free_dice=True),
    title=wording.entry_title,
    wanted=wording.entry_title,
    describe=wording.describe_entry,
    pool_name=wording.pool_name,
    recheck=recheck.problems_under,
    price_differences=recheck.price_differences,
    refunds_due=refunds.refunds_due,
    refund=refunds.add_refund,
    waivable=lambda sheet: waivable_rules(sheet.book),
    earned=experience.xp_earned,
    named_by=dependencies.named_by,
    refers_to=dependencies.refers_to,
    bears_on_everyone=dependencies.bears_on_everyone,
    digest=sheet_digest,
    result_types=RESULT_TYPES,
    award_warnings=experience.award_warnings,
    days=GameDays(
        join=days.carry_into_campaign,
        leave=days.carry_out_of_campaign,
        inherit=days.carry_to_rebuild,
    ),
)
