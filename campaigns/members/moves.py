"""Characters coming into a campaign, changing hands and leaving."""

from collections.abc import Iterator
from dataclasses import replace

from django.contrib.auth.models import User
from django.db.models import F, QuerySet

from campaigns.corrections import rebuilds
from campaigns.models import Campaign, Dossier, Member
from campaigns.review.snapshots import take_snapshot
from characters.comments.threads import add_comment, set_questions_aside
from characters.lifecycle.own_rules import ruleset_to_take_away
from characters.loading import LoadedCharacter, load_as_staff
from characters.models import Character, State
from characters.play import game_days
from characters.saving import save_character
from rulesapp.engine import undoing, waivers
from rulesapp.engine.builds import Build
from rulesapp.engine.problems import Problem, Refused
from rulesapp.homebrew import comparing
from rulesapp.models import Ruleset
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.names import list_in_words


def has_a_past(build: Build) -> bool:
    """Whether there is a history that staff must accept."""
    return bool(waivers.without_waivers(build).standing)


def may_join(character: Character, campaign: Campaign) -> bool:
    return not character.ruleset.reviewed and character.ruleset.game == campaign.ruleset.game


def why_it_cannot_join(loaded: LoadedCharacter, campaign: Campaign) -> str:
    lacking = comparing.names_lacking(
        loaded.book, _as_it_joins(loaded), rulebook_for(campaign.ruleset)
    )
    if not lacking:
        return ""
    remedy = f"Ask the {loaded.character.staff} to add the same to their rules"
    remedy += "." if has_a_past(loaded.build) else ", or drop it from the character first."
    return (
        f"{loaded.character.name} has homebrew that {campaign.name} lacks: "
        f"{list_in_words(lacking)}. {remedy}"
    )


def problems_on_joining(loaded: LoadedCharacter, campaign: Campaign) -> list[Problem]:
    """For a character that can join."""
    engine, book, build = campaign.engine, rulebook_for(campaign.ruleset), _as_it_joins(loaded)
    if has_a_past(build):
        found = engine.recheck.problems_under(build, book)
    else:
        found = engine.evaluate(book, engine.creation.as_draft(book, build)).problems
    return [*homebrew_differences(loaded.character.ruleset, build, campaign.ruleset), *found]


def homebrew_differences(came_from: Ruleset, build: Build, ruleset: Ruleset) -> list[Problem]:
    names = comparing.names_differing(rulebook_for(came_from), build, rulebook_for(ruleset))
    message = "{} works differently here, and will follow this campaign's version."
    return [Problem("homebrew", message.format(name)) for name in names]


def _as_it_joins(loaded: LoadedCharacter) -> Build:
    """With no past, only its choices come. No exception from elsewhere stays in force."""
    build = loaded.build
    if has_a_past(build):
        return waivers.end_waivers(build, waivers.in_force(build), reason="Joined another campaign")
    return loaded.engine.creation.as_draft(loaded.book, build)


def bring_in(member: Member, loaded: LoadedCharacter) -> LoadedCharacter:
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
    if why_not := why_it_cannot_join(loaded, campaign):
        raise Refused("homebrew", why_not)
    dossier = Dossier.of(campaign, character)
    if dossier.replaced:
        message = f"A rebuild has replaced this sheet in {campaign.name}. Bring that one instead."
        raise Refused("rebuilt", message)
    dossier.came_from = character.ruleset
    if not has_a_past(loaded.build):
        dossier.last_reviewed = None
    dossier.save()
    build, state = _as_it_joins(loaded), State.APPLYING
    if not has_a_past(build):
        build, state = (
            loaded.engine.creation.as_draft(rulebook_for(campaign.ruleset), build),
            State.DRAFT,
        )
    return save_character(loaded, build=build, ruleset=campaign.ruleset, state=state)


def accept_history(loaded: LoadedCharacter) -> LoadedCharacter:
    loaded = game_days.carry_into_campaign(loaded)
    build = loaded.engine.awards.forfeit_past_cap(loaded.sheet)
    if build.finished:
        return save_character(loaded, build=build, state=State.APPROVED, has_news=True)
    return save_character(
        loaded,
        build=_draft_under(loaded.character.ruleset, build),
        state=State.DRAFT,
        has_news=True,
    )


def take_out(campaign: Campaign, loaded: LoadedCharacter) -> LoadedCharacter:
    """What it has bought stays bought. Requests that wait are withdrawn, and exceptions end."""
    loaded = set_questions_aside(rebuilds.call_off_any(loaded))
    loaded = game_days.carry_out_of_campaign(loaded)
    character, build = loaded.character, undoing.withdraw_requests(loaded.build)
    dossier = Dossier.of(campaign, character)
    ruleset = came_from = dossier.came_from or Ruleset.standard_one(campaign.ruleset.game)
    build = waivers.end_waivers(build, waivers.in_force(build), reason=f"Left {campaign.name}")
    if character.state != State.APPLYING:
        ruleset = ruleset_to_take_away(loaded.book, build, house_rules_of=came_from)
        # If it comes back, staff are shown what it did while away.
        dossier.last_reviewed = (
            take_snapshot(replace(loaded, build=build)) if build.finished else None
        )
        dossier.save()
    campaign.members.filter(active_character=character).update(active_character=None)
    character.rebuilds.update(rebuild_of=None)
    left = save_character(
        loaded,
        build=build if build.finished else _draft_under(ruleset, build),
        ruleset=ruleset,
        state=State.APPROVED if build.finished else State.DRAFT,
        has_news=False,
        has_rule_news=False,
        rebuild_of=None,
    )
    Dossier.objects.filter(pk=dossier.pk).update(came_from=None)
    _delete_if_unused(came_from)
    return left


def each_locked(characters: QuerySet[Character], by: User | None) -> Iterator[LoadedCharacter]:
    """LoadedCharacter in turn, since moving one can call off another's rebuild."""
    for pk in list(characters.order_by("pk").values_list("pk", flat=True)):
        yield from load_as_staff(characters.filter(pk=pk), by, lock=True)


def _delete_if_unused(ruleset: Ruleset) -> None:
    if not Dossier.objects.filter(came_from=ruleset).exists():
        Ruleset.objects.filter(pk=ruleset.pk, standard=False, characters=None).delete()


def turn_away(campaign: Campaign, loaded: LoadedCharacter, *, reason: str) -> LoadedCharacter:
    text = f"{campaign.name} did not accept this history: {reason}"
    return add_comment(take_out(campaign, loaded), text, about=None, from_staff=True)


def hand_to(member: Member, loaded: LoadedCharacter) -> LoadedCharacter:
    member.campaign.dossiers.filter(character=loaded.character).update(claimed=True)
    return save_character(loaded, owner=member.user, has_news=False)


def claimed_characters() -> QuerySet[Character]:
    """Those that a campaign made and a player claimed, and that are still in that campaign."""
    claimed = Dossier.objects.filter(claimed=True, campaign__ruleset=F("character__ruleset"))
    return Character.objects.filter(pk__in=claimed.values("character")).exclude(
        state=State.APPLYING
    )


def take_back_claim(campaign: Campaign, loaded: LoadedCharacter) -> None:
    """The character is the campaign's own again, as it stands, and its claim link is dead."""
    character = loaded.character
    if character.owner_id is None:
        return
    claimed = claimed_characters().filter(ruleset=campaign.ruleset_id, owner=character.owner_id)
    if not claimed.filter(pk=character.pk).exists():
        raise Refused("not-claimed", f"{character.name} was not claimed from the campaign.")
    # The sheets that it replaced go back with it.
    earlier = claimed.filter(rebuilds=character, state=State.RETIRED)
    for replaced in load_as_staff(earlier, loaded.user, lock=True):
        take_back_claim(campaign, replaced)
    loaded = set_questions_aside(rebuilds.call_off_any(loaded))
    campaign.members.filter(active_character=character).update(active_character=None)
    campaign.dossiers.filter(character=character).update(claimed=False, claim_code="")
    state = character.state if loaded.build.finished else State.DRAFT
    save_character(loaded, owner=None, state=state, archived=False, has_rule_news=False)


def _draft_under(ruleset: Ruleset, build: Build) -> Build:
    return replace(
        build, creation=ruleset.engine.creation.as_draft(rulebook_for(ruleset), build).creation
    )
