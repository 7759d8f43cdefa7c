"""Ending a character, and taking that back. Whoever calls these must hold the campaign's lock."""

from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.db.models import F, Q, QuerySet, Sum

from campaigns.corrections import rebuilds
from campaigns.memorial import legacies
from campaigns.models import Campaign, Dossier, Member
from campaigns.models.memorial import Ending, Fate
from campaigns.slips.players import players_characters
from characters.loading import LoadedCharacter
from characters.models import Character, State
from characters.saving import bump_revision, save_character
from rulesapp.engine.legacy import legacy_of
from rulesapp.engine.problems import Refused

ON_A_PAGE = 24


def endings_shown_to(member: Member) -> QuerySet[Ending]:
    listed = member.campaign.endings.filter(taken_back=False)
    return listed if member.is_staff else listed.filter(Q(shown=True) | Q(player=member.user_id))


def ending_of(campaign: Campaign, character: Character) -> Ending | None:
    return campaign.endings.filter(character=character, taken_back=False).first()


def ending_rows(endings: QuerySet[Ending]) -> QuerySet[Any, Any]:
    """Return them as plain values, for a download."""
    told = ("name", "fate", "day", "epitaph", "shown", "legacy_xp", "legacy_given", "taken_back")
    rows: QuerySet[Any, Any] = endings.values(*told, campaign_name=F("campaign__ruleset__name"))
    return rows


def why_it_cannot_end(campaign: Campaign, character: Character) -> str:
    if character.is_provisional:
        return "Only an approved character can die or retire."
    if Dossier.get_or_unsaved(campaign, character).replaced:
        return f"A rebuild has replaced this sheet, and {character.name} goes on there."
    if character.state == State.APPROVED and rebuilds.open_rebuilds(character).exists():
        return f"{character.name} has a rebuild open. Staff must approve it or call it off first."
    return ""


def legacy_due(campaign: Campaign, loaded: LoadedCharacter) -> int:
    """Return what ending it now would leave, less what an end that was taken back has paid."""
    character = loaded.character
    if character.state != State.APPROVED or not players_characters(campaign).contains(character):
        return 0
    sheets = [character]
    while earlier := sheets[-1].rebuild_of:
        sheets.append(earlier)
    paid = campaign.endings.filter(character__in=sheets, legacy_given=True)
    whole = legacy_of(loaded.engine.awards.xp_earned(loaded.sheet), loaded.book.rules)
    return max(0, whole - int(paid.aggregate(xp=Sum("legacy_xp", default=0))["xp"]))


def record_ending(
    campaign: Campaign, loaded: LoadedCharacter, *, fate: str, day: date, epitaph: str, shown: bool
) -> None:
    """If it has ended already, this changes what the memorial says and leaves the legacy alone."""
    character = loaded.character
    if why_not := why_it_cannot_end(campaign, character):
        raise Refused("cannot-end", why_not)
    ending = ending_of(campaign, character) or Ending(
        campaign=campaign,
        character=character,
        name=character.name,
        player_id=character.owner_id,
        by_staff=loaded.as_staff,
        legacy_xp=legacy_due(campaign, loaded),
    )
    ending.fate, ending.day, ending.epitaph, ending.shown = fate, day, epitaph, shown
    ending.save()
    bump_revision(save_character(loaded, state=State.RETIRED, died=fate == Fate.DIED))
    if character.state == State.APPROVED and ending.legacy_xp:
        drafts = legacies.possible_heirs(campaign, character.owner_id)
        if newest := drafts.exclude(state=State.SUBMITTED).order_by("created_at").last():
            legacies.give(ending, newest, by=loaded.user)


def bring_back(campaign: Campaign, loaded: LoadedCharacter) -> str:
    """Put the character back in play, and return what staff should know of its legacy."""
    character = loaded.character
    if character.state != State.RETIRED:
        return ""
    if Dossier.get_or_unsaved(campaign, character).replaced:
        message = f"A rebuild has replaced this sheet, so {character.name} would exist twice."
        raise Refused("rebuilt", message)
    save_character(loaded, state=State.APPROVED, died=False)
    ending = ending_of(campaign, character)
    return take_back(ending, by=loaded.user) if ending else ""


def take_back(ending: Ending, *, by: User | None) -> str:
    """Take it off the memorial, and return what staff should know of its legacy."""
    heir, legacy = ending.heir, f"the legacy of {ending.legacy_xp} {ending.campaign.engine.xp_unit}"
    legacies.recall(ending, by=by)
    if not ending.legacy_given:
        ending.delete()
        return f"{heir.name} no longer has {legacy}." if heir else ""
    ending.taken_back, ending.epitaph = True, ""
    ending.save()
    return f"An approved character keeps {legacy}, which will not be paid again."


def pass_to_claimant(campaign: Campaign, character: Character, player: User) -> None:
    """If it ended before it was claimed, its legacy has waited for its player."""
    campaign.endings.filter(character=character, player=None).update(player=player)


def part_from_player(campaign: Campaign, loaded: LoadedCharacter) -> LoadedCharacter:
    """A character that goes back to the campaign neither has a legacy nor leaves one."""
    for ending in campaign.endings.filter(character=loaded.character):
        legacies.recall(ending, by=loaded.user)
        ending.player = None
        ending.legacy_xp = ending.legacy_xp if ending.legacy_given else 0
        ending.save()
    return legacies.without_legacy(campaign, loaded)
