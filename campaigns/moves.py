"""Characters coming into a campaign, changing hands and leaving."""

from dataclasses import replace

from campaigns.models import Campaign, Dossier, Member
from campaigns.snapshots import snapshot
from characters.comments import add_comment
from characters.loading import Loaded
from characters.models import Character, State
from characters.saving import save
from rulesapp import undoing
from rulesapp.builds import Build
from rulesapp.models import Ruleset
from rulesapp.problems import Problem, Refused
from rulesapp.rulebooks import rulebook_for


def has_a_past(build: Build) -> bool:
    """Whether there is a history that staff must accept."""
    return bool(build.standing)


def may_join(character: Character, campaign: Campaign) -> bool:
    return not character.ruleset.reviewed and character.ruleset.game == campaign.ruleset.game


def problems_on_joining(build: Build, campaign: Campaign) -> list[Problem]:
    engine, book = campaign.engine, rulebook_for(campaign.ruleset)
    if has_a_past(build):
        return engine.recheck(build, book)
    return engine.evaluate(book, engine.as_draft(book, build)).problems


def bring_in(member: Member, loaded: Loaded) -> Loaded:
    campaign, character = member.campaign, loaded.character
    if character.ruleset_id == campaign.ruleset_id:
        return loaded
    if character.ruleset.reviewed:
        message = f"{character.name} is in {character.ruleset.name}, and must leave it first."
        raise Refused("in-campaign", message)
    if not may_join(character, campaign):
        raise Refused("other-game", f"{campaign.name} plays another game than {character.name}'s.")
    if character.archived:
        raise Refused("frozen", loaded.why_frozen)
    dossier = Dossier.of(campaign, character)
    dossier.came_from = character.ruleset
    if not has_a_past(loaded.build):
        dossier.last_reviewed = None
    dossier.save()
    play_if_first(member, character)
    if has_a_past(loaded.build):
        return save(loaded, ruleset=campaign.ruleset, state=State.APPLYING)
    build = loaded.engine.as_draft(rulebook_for(campaign.ruleset), loaded.build)
    return save(loaded, build=build, ruleset=campaign.ruleset, state=State.DRAFT)


def accept_history(loaded: Loaded) -> Loaded:
    build = loaded.engine.within_cap(loaded.sheet)
    if build.finished:
        return save(loaded, build=build, state=State.APPROVED, has_news=True)
    return save(
        loaded,
        build=_draft_under(loaded.character.ruleset, build),
        state=State.DRAFT,
        has_news=True,
    )


def take_out(campaign: Campaign, loaded: Loaded) -> Loaded:
    """What it has bought stays bought. Requests that wait are withdrawn."""
    character, build = loaded.character, loaded.build
    dossier = Dossier.of(campaign, character)
    ruleset = dossier.came_from or Ruleset.standard_one(campaign.ruleset.game)
    for request in loaded.build.requests:
        build = undoing.withdraw(build, request)
    if character.state != State.APPLYING:
        # If it comes back, staff are shown what it did while away.
        dossier.last_reviewed = snapshot(replace(loaded, build=build)) if build.finished else None
        dossier.save()
    campaign.members.filter(active_character=character).update(active_character=None)
    return save(
        loaded,
        build=build if build.finished else _draft_under(ruleset, build),
        ruleset=ruleset,
        state=State.APPROVED if build.finished else State.DRAFT,
        has_news=False,
        has_question=False,
        has_rule_news=False,
    )


def turn_away(campaign: Campaign, loaded: Loaded, *, reason: str) -> Loaded:
    text = f"{campaign.name} did not accept this history: {reason}"
    return add_comment(take_out(campaign, loaded), text, about=None, from_staff=True)


def hand_to(member: Member, loaded: Loaded) -> Loaded:
    play_if_first(member, loaded.character)
    return save(loaded, owner=member.user, has_news=False)


def play_if_first(member: Member, character: Character) -> None:
    """A member's character is their active one, unless they already have one in play."""
    playing = member.active_character
    if playing is None or playing.archived or playing.state == State.RETIRED:
        member.active_character = character
        member.save(update_fields=["active_character"])


def _draft_under(ruleset: Ruleset, build: Build) -> Build:
    return replace(build, creation=ruleset.engine.as_draft(rulebook_for(ruleset), build).creation)
