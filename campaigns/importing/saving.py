"""Saving a plan whole, and taking it back. The slow reading is over before any lock is taken."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from campaigns.access import lock_campaign
from campaigns.importing.carrying import hold_carried, release_carried, untouched_ids
from campaigns.importing.plan import Plan, basis_of
from campaigns.models import Campaign, Dossier, Member
from campaigns.models.importing import AuditRow, Import, ImportedCharacter
from campaigns.models.news import News
from campaigns.models.notes import NoteLink
from campaigns.models.rule_changes import RuleImpact
from campaigns.models.slips import Slip
from campaigns.notes.records import delete_remarks_on
from campaigns.rules.changes import apply_change
from campaigns.rules.preview import Preview, Proposal
from characters.holding import Holding, holding_characters
from characters.models import Character, State
from rulesapp.engine.problems import Refused
from rulesapp.text.names import first_few_in_words

# A campaign's pages find these rows without their characters, so they go at the same moment.
ROWS_IN_THE_CAMPAIGN = (AuditRow, Dossier, News, NoteLink, RuleImpact, Slip)


@contextmanager
def preparing_to_save(plan: Plan, member: Member | None) -> Iterator[Callable[[], Import]]:
    """Do the slow part with no lock, and yield a quick function that makes the import happen.

    With no member, as in a command, the plan can hold no homebrew.
    """
    _refuse_if_outdated(plan)
    rules = None
    if plan.homebrew is not None:
        assert member
        rules = Preview(member, Proposal(homebrew=plan.homebrew))
        rules.work_out()
    for each in plan.arrivals:
        if each.draft.is_retired:
            each.preview.loaded.character.state = State.RETIRED
    by = member.user if member else None
    with holding_characters() as holding:
        hold_carried(holding, [each.preview for each in plan.arrivals], by)
        yield partial(_release, holding, plan, rules, by)


def save_plan(plan: Plan, member: Member | None) -> Import:
    with preparing_to_save(plan, member) as save:
        return save()


@transaction.atomic
def _release(holding: Holding, plan: Plan, rules: Preview | None, by: User | None) -> Import:
    campaign = plan.campaign
    lock_campaign(campaign)
    _refuse_if_outdated(plan)
    if rules:
        rules.lock_characters()
        apply_change(rules, why="The group's characters moved in.")
    characters = release_carried(holding, campaign, [each.preview for each in plan.arrivals], by)
    made = campaign.imports.create(author=by)
    ImportedCharacter.objects.bulk_create(
        ImportedCharacter(part_of=made, character=each, name_in_file=each.name)
        for each in characters
    )
    plan.mapping.remember()
    return made


def _refuse_if_outdated(plan: Plan) -> None:
    if basis_of(Campaign.objects.select_related("ruleset").get(pk=plan.campaign.pk)) != plan.basis:
        raise Refused("changed-elsewhere", "The campaign's cast or rules changed a moment ago.")


def characters_of(made: Import) -> QuerySet[Character]:
    return Character.objects.filter(pk__in=made.rows.values("character")).order_by("name")


def why_it_stays(made: Import) -> str:
    """Say why the import can no longer be taken back, or return "" if it can."""
    characters = characters_of(made)
    untouched = untouched_ids(characters)
    names = [name for pk, name in characters.values_list("pk", "name") if pk not in untouched]
    if not names:
        return ""
    who = f"{first_few_in_words(names)} {'has' if len(names) == 1 else 'have'}"
    return f"It can't be taken back: {who} been claimed, played or changed."


def take_back(made: Import, holding: Holding) -> int:
    """Call it inside `changing_campaign`. It returns how many characters are gone."""
    characters = characters_of(made)
    count = len(characters.select_for_update().order_by("pk").values_list("pk"))
    if why := why_it_stays(made):
        raise Refused("touched", why)
    delete_remarks_on(characters)
    for model in ROWS_IN_THE_CAMPAIGN:
        model.objects.filter(character__in=characters).delete()
    holding.take_away(characters, game=made.campaign.ruleset.game)
    made.delete()
    return count
