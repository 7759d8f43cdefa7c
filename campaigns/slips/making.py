"""Giving slips their codes, voiding them, and making ready-mades. Lock the campaign first."""

from collections.abc import Collection
from uuid import UUID

from django.contrib.auth.models import User
from django.utils.crypto import get_random_string

from campaigns.models import Campaign, Dossier
from campaigns.models.slips import Slip
from characters.lifecycle.changes import finish_creation
from characters.lifecycle.starting import StartingPoint, create_from_start
from characters.loading import load_as_staff
from rulesapp.engine.problems import Refused
from rulesapp.text.names import fold_name

# A code is typed from paper, so it has no capitals and no letters or digits that look alike.
ALPHABET = "34679cdfhjkmnprtwx"
# Sixteen of these are 66 bits, which nobody can guess.
GROUPS, GROUP_LENGTH = 4, 4


def new_claim_code() -> str:
    return "-".join(get_random_string(GROUP_LENGTH, ALPHABET) for _ in range(GROUPS))


def claim_codes(campaign: Campaign) -> dict[UUID, str]:
    return dict(campaign.dossiers.exclude(claim_code="").values_list("character", "claim_code"))


def issue_codes(campaign: Campaign, characters: Collection[UUID]) -> None:
    """A code that was issued before is kept, so that printing again spoils no slip."""
    Dossier.objects.bulk_create(
        (Dossier(campaign=campaign, character_id=pk) for pk in characters), ignore_conflicts=True
    )
    lacking = list(campaign.dossiers.filter(character__in=characters, claim_code=""))
    for dossier in lacking:
        dossier.claim_code = new_claim_code()
    Dossier.objects.bulk_update(lacking, ["claim_code"])


def void_code(campaign: Campaign, character: UUID) -> None:
    campaign.dossiers.filter(character=character).update(claim_code="")


def make_ready_made(campaign: Campaign, start: StartingPoint, *, by: User) -> None:
    """Make an approved character that is for whoever takes its slip."""
    name = _numbered_name(campaign, start.name)
    made = create_from_start(start, name, ruleset=campaign.ruleset, by=by, owner=None)
    [loaded] = load_as_staff(campaign.characters.filter(pk=made.pk), by)
    try:
        finish_creation(loaded)
    except Refused as refusal:
        message = f"{start.name} doesn't fit this campaign's rules. {refusal}"
        raise Refused(refusal.problem.code, message) from refusal
    Slip.objects.create(campaign=campaign, character=made)


def _numbered_name(campaign: Campaign, name: str) -> str:
    taken = set(map(fold_name, campaign.characters.values_list("name", flat=True)))
    names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
    return next(each for each in names if fold_name(each) not in taken)
