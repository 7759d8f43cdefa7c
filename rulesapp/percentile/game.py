"""The percentile game, as shared code sees it."""

from functools import partial

from rulesapp.engine.builds import Entry
from rulesapp.engine.days import GameDays
from rulesapp.engine.protocol import Awards, Engine, Reversals
from rulesapp.percentile import wording
from rulesapp.percentile.carried import take_as_it_stands
from rulesapp.percentile.catalogue import dependencies
from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.catalogue.fixtures import built_in
from rulesapp.percentile.house_rules import HouseRules
from rulesapp.percentile.play import days
from rulesapp.percentile.play.training import downtime_allowance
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
    digest=sheet_digest,
    slot=_slot_of,
    waivable_rules=lambda sheet: waivable_rules(sheet.book),
    take_as_it_stands=take_as_it_stands,
    downtime_allowance=downtime_allowance,
    creation=creation,
    wording=wording,
    recheck=recheck,
    refunds=refunds,
    dependencies=dependencies,
    awards=Awards(
        usual_amount=lambda book: USUAL_AWARD,
        give=experience.award_bonus_xp,
        xp_earned=experience.xp_earned,
        warnings=experience.award_warnings,
    ),
    reversals=Reversals(
        undoable_entry=lambda sheet: reversals.undoable_entry(sheet.build),
        reverse=reversals.reverse_entry,
        irreversible_kinds=reversals.NOT_REVERSED_ALONE,
        keeps_roll=reversals.keeps_roll,
        reverse_and_free_roll=partial(reversals.reverse_entry, free_dice=True),
    ),
    result_types=RESULT_TYPES,
    days=GameDays(
        join=days.carry_into_campaign,
        leave=days.carry_out_of_campaign,
        inherit=days.carry_to_rebuild,
    ),
)
