"""Saving a plan whole, and taking it back. The slow reading is over before any lock is taken."""

from django.db import transaction
from django.db.models import QuerySet

from campaigns.access import lock_campaign
from campaigns.importing.carrying import save_carried, untouched_ids
from campaigns.importing.plan import Plan, basis_of
from campaigns.models import Campaign, Member
from campaigns.models.imports import Import, ImportedCharacter
from campaigns.rules.changes import apply_change
from campaigns.rules.preview import Preview, Proposal
from characters.models import Character, State
from rulesapp.engine.problems import Refused
from rulesapp.text.names import list_in_words

MOST_NAMED = 5


@transaction.atomic
def save_plan(plan: Plan, member: Member | None) -> Import:
    """With no member, as in a command, the plan can hold no homebrew."""
    lock_campaign(plan.campaign)
    campaign = Campaign.objects.select_related("ruleset").get(pk=plan.campaign.pk)
    if basis_of(campaign) != plan.basis:
        raise Refused("changed-elsewhere", "The campaign's cast or rules changed a moment ago.")
    if plan.homebrew is not None:
        assert member
        proposal = Proposal(homebrew=plan.homebrew)
        preview = Preview(member, proposal)
        preview.lock_characters()
        apply_change(preview, why="The group's characters moved in.")
    by = member.user if member else None
    for each in plan.arrivals:
        if each.draft.is_retired:
            each.preview.loaded.character.state = State.RETIRED
    characters = save_carried(campaign, [each.preview for each in plan.arrivals], by)
    made = campaign.imports.create(author=by)
    ImportedCharacter.objects.bulk_create(
        ImportedCharacter(part_of=made, character=each, name_in_file=each.name)
        for each in characters
    )
    plan.mapping.remember()
    return made


def characters_of(made: Import) -> QuerySet[Character]:
    return Character.objects.filter(pk__in=made.rows.values("character")).order_by("name")


def why_it_stays(made: Import) -> str:
    """Say why the import can no longer be taken back, or return "" if it can."""
    characters = characters_of(made)
    untouched = untouched_ids(characters)
    names = [character.name for character in characters if character.pk not in untouched]
    if not names:
        return ""
    verb = "has" if len(names) == 1 else "have"
    if (more := len(names) - MOST_NAMED) > 1:
        names[MOST_NAMED:] = [f"{more} more"]
    return f"It can't be taken back: {list_in_words(names)} {verb} been claimed, played or changed."


def take_back(made: Import) -> int:
    """Call it inside `changing_campaign`. It returns how many characters are gone."""
    characters = characters_of(made)
    count = len(characters.select_for_update().order_by("pk"))
    if why := why_it_stays(made):
        raise Refused("touched", why)
    characters.delete()
    made.delete()
    return count
