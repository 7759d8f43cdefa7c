"""The opening pool that an ended character leaves to its player's next one.

A legacy is with one draft at a time, and stays for good with the one that is approved. Whoever
calls these must hold the campaign's lock, which is what keeps it from being given twice.
"""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from campaigns.models import Campaign
from campaigns.models.memorial import Ending
from characters.loading import LoadedCharacter, load_as_staff
from characters.models import Character, State
from characters.models.character import UNAPPROVED
from characters.saving import save_character
from rulesapp.engine.experience import OPENING, opening_pool, set_opening_pool
from rulesapp.engine.problems import Refused


def possible_heirs(campaign: Campaign, player: int | None) -> QuerySet[Character]:
    """Return the player's drafts that have no legacy. A rebuild is not a new character."""
    heirs = campaign.endings.exclude(heir=None).values("heir")
    drafts = campaign.characters.filter(state__in=UNAPPROVED, archived=False, rebuild_of=None)
    return drafts.exclude(owner=None).filter(owner=player).exclude(pk__in=heirs)


def movable_legacies(campaign: Campaign, player: int | None) -> QuerySet[Ending]:
    """Return the player's legacies that no approved character has. Those not given come first."""
    with_a_draft = Q(heir__ruleset=campaign.ruleset_id, heir__state__in=UNAPPROVED)
    return (
        campaign.endings.filter(Q(legacy_given=False) | with_a_draft)
        .filter(player=player, taken_back=False, legacy_xp__gt=0)
        .select_related("heir")
        .order_by("legacy_given", "day", "pk")
    )


def legacies_open_to(campaign: Campaign, character: Character) -> QuerySet[Ending]:
    if possible_heirs(campaign, character.owner_id).filter(pk=character.pk).exists():
        return movable_legacies(campaign, character.owner_id)
    return Ending.objects.none()


def pass_to_newcomer(campaign: Campaign, character: Character, *, by: User | None) -> str:
    """Give a new draft a legacy that no other is using, and return what to tell its player."""
    unit, legacies = campaign.engine.xp_unit, list(legacies_open_to(campaign, character))
    for ending in legacies:
        if ending.heir is None or not _is_using_its_pool(_load(ending.heir, by)):
            moved = f" It has moved here from {ending.heir.name}." if ending.heir else ""
            give(ending, character, by=by)
            return f"{ending.name} has left it an opening pool of {ending.legacy_xp} {unit}.{moved}"
    if legacies:
        held = f"The legacy of {legacies[0].name} is with {legacies[0].heir}."
        return f"{held} To move it to this one, open More, then Campaign."
    return ""


def give(ending: Ending, character: Character, *, by: User | None) -> None:
    if not legacies_open_to(ending.campaign, character).filter(pk=ending.pk).exists():
        raise Refused("legacy", f"The legacy of {ending.name} can't go to {character.name}.")
    recall(ending, by=by)
    heir = _load(character, by)
    pool = opening_pool(heir.build) + ending.legacy_xp
    save_character(heir, build=set_opening_pool(heir.build, pool, reason=f"Legacy of {ending}"))
    ending.heir, ending.legacy_given = character, True
    ending.save()


def recall(ending: Ending, *, by: User | None) -> None:
    """Take the legacy back from its heir, unless that has been approved."""
    heir = ending.heir
    if heir and ending.campaign.characters.filter(pk=heir.pk, state__in=UNAPPROVED).exists():
        _take_from(_load(heir, by), ending)


def without_legacy(campaign: Campaign, loaded: LoadedCharacter) -> LoadedCharacter:
    """A draft that leaves the campaign or its player leaves its legacy for the next one."""
    ending = campaign.endings.filter(heir=loaded.character, heir__state__in=UNAPPROVED).first()
    return _take_from(loaded, ending) if ending else loaded


def _take_from(heir: LoadedCharacter, ending: Ending) -> LoadedCharacter:
    """What the draft bought from its pool goes too. What staff added to the pool stays."""
    build, pool = heir.build, opening_pool(heir.build)
    # If staff have lowered the pool, moving the legacy must not raise it again.
    ending.legacy_xp = min(ending.legacy_xp, pool)
    ending.heir, ending.legacy_given = None, False
    ending.save()
    build = replace(build, history=tuple(each for each in build.history if each.pool != OPENING))
    reason = f"What is left without the legacy of {ending}"
    return save_character(
        heir, build=set_opening_pool(build, pool - ending.legacy_xp, reason=reason)
    )


def _is_using_its_pool(heir: LoadedCharacter) -> bool:
    if heir.character.archived:
        return False
    has_spent = heir.sheet.xp.opening < opening_pool(heir.build)
    return has_spent or heir.character.state != State.DRAFT


def _load(character: Character, by: User | None) -> LoadedCharacter:
    return load_as_staff(Character.objects.filter(pk=character.pk), by, lock=True)[0]
