"""Characters coming into a campaign, changing hands and leaving."""

from collections.abc import Iterator
from dataclasses import replace

from django.contrib.auth.models import User
from django.db.models import F, QuerySet

from campaigns.corrections import rebuilds
from campaigns.memorial import endings, legacies
from campaigns.models import Campaign, Dossier
from campaigns.review.snapshots import take_snapshot
from characters.comments.threads import set_questions_aside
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
    """Staff must accept such a character's history before it can join."""
    return bool(build.carried_over or waivers.without_waivers(build).standing)


def may_join(character: Character, campaign: Campaign) -> bool:
    return not character.ruleset.reviewed and character.ruleset.game == campaign.ruleset.game


def why_it_cannot_join(loaded: LoadedCharacter, campaign: Campaign) -> str:
    if ending := endings.ending_of(campaign, loaded.character):
        return (
            f"{ending.name} has {ending.fate} in {campaign.name}. "
            f"Its {loaded.character.staff} can take that back, on the memorial."
        )
    lacking = comparing.names_lacking(
        loaded.book, _build_on_joining(loaded), rulebook_for(campaign.ruleset)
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
    """Call this only if `why_it_cannot_join` gives no reason."""
    engine, book, build = campaign.engine, rulebook_for(campaign.ruleset), _build_on_joining(loaded)
    if has_a_past(build):
        found = engine.recheck.problems_under(build, book)
    else:
        found = engine.evaluate(book, engine.creation.as_draft(book, build)).problems
    return [*homebrew_differences(loaded.character.ruleset, build, campaign.ruleset), *found]


def homebrew_differences(came_from: Ruleset, build: Build, ruleset: Ruleset) -> list[Problem]:
    names = comparing.names_differing(rulebook_for(came_from), build, rulebook_for(ruleset))
    message = "{} works differently here, and will follow this campaign's version."
    return [Problem("homebrew", message.format(name)) for name in names]


def _build_on_joining(loaded: LoadedCharacter) -> Build:
    """A character with no past brings only its choices. One with a past loses its exceptions."""
    build = loaded.build
    if has_a_past(build):
        return waivers.end_waivers(
            build, waivers.waivers_in_force(build), reason="Joined another campaign"
        )
    return loaded.engine.creation.as_draft(loaded.book, build)


def bring_in(campaign: Campaign, loaded: LoadedCharacter) -> None:
    character = loaded.character
    if character.ruleset_id == campaign.ruleset_id:
        return
    if character.ruleset.reviewed:
        message = f"{character.name} is in {character.ruleset.name}, and must leave it first."
        raise Refused("in-campaign", message)
    if not may_join(character, campaign):
        raise Refused("other-game", f"{campaign.name} plays another game than {character.name}'s.")
    if character.archived:
        raise Refused("frozen", loaded.why_frozen)
    if why_not := why_it_cannot_join(loaded, campaign):
        raise Refused("homebrew", why_not)
    dossier = Dossier.get_or_unsaved(campaign, character)
    if dossier.replaced:
        message = f"A rebuild has replaced this sheet in {campaign.name}. Bring that one instead."
        raise Refused("rebuilt", message)
    dossier.came_from = character.ruleset
    build, state = _build_on_joining(loaded), State.APPLYING
    if not has_a_past(build):
        build = loaded.engine.creation.as_draft(rulebook_for(campaign.ruleset), build)
        state = State.DRAFT
        dossier.last_reviewed = None
    dossier.save()
    save_character(loaded, build=build, ruleset=campaign.ruleset, state=state)


def accept_history(loaded: LoadedCharacter) -> LoadedCharacter:
    loaded = game_days.carry_into_campaign(loaded)
    build = loaded.engine.awards.forfeit_past_cap(loaded.sheet)
    if build.finished:
        return save_character(loaded, build=build, state=State.APPROVED, has_news=True)
    build = _with_creation_repriced(loaded.character.ruleset, build)
    return save_character(loaded, build=build, state=State.DRAFT, has_news=True)


def take_out(campaign: Campaign, loaded: LoadedCharacter) -> LoadedCharacter:
    """What it has bought stays bought. Requests that wait are withdrawn, and exceptions end."""
    loaded = set_questions_aside(rebuilds.call_off_rebuilds(loaded))
    loaded = game_days.carry_out_of_campaign(legacies.without_legacy(campaign, loaded))
    character, build = loaded.character, undoing.withdraw_requests(loaded.build)
    dossier = Dossier.get_or_unsaved(campaign, character)
    ruleset = came_from = dossier.came_from or Ruleset.standard_one(campaign.ruleset.game)
    build = waivers.end_waivers(
        build, waivers.waivers_in_force(build), reason=f"Left {campaign.name}"
    )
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
        build=build if build.finished else _with_creation_repriced(ruleset, build),
        ruleset=ruleset,
        state=State.APPROVED if build.finished else State.DRAFT,
        died=False,
        has_news=False,
        has_rule_news=False,
        rebuild_of=None,
    )
    Dossier.objects.filter(pk=dossier.pk).update(came_from=None)
    if not Dossier.objects.filter(came_from=came_from).exists():
        Ruleset.objects.filter(pk=came_from.pk, standard=False, characters=None).delete()
    return left


def load_each_locked(characters: QuerySet[Character], by: User | None) -> Iterator[LoadedCharacter]:
    """Load each only when its turn comes, since moving one can call off another's rebuild."""
    for pk in list(characters.order_by("pk").values_list("pk", flat=True)):
        yield from load_as_staff(characters.filter(pk=pk), by, lock=True)


def claim_character(campaign: Campaign, character: Character, *, by: User) -> None:
    [loaded] = load_as_staff(campaign.characters.filter(pk=character.pk), None, lock=True)
    campaign.dossiers.filter(character=character).update(claimed=True)
    save_character(loaded, owner=by, has_news=False)


def claimed_characters() -> QuerySet[Character]:
    """Return those that a player claimed from a campaign, and that are still in that campaign."""
    claimed = Dossier.objects.filter(claimed=True, campaign__ruleset=F("character__ruleset"))
    return Character.objects.filter(pk__in=claimed.values("character")).exclude(
        state=State.APPLYING
    )


def take_back_claim(campaign: Campaign, loaded: LoadedCharacter) -> None:
    """Make the character the campaign's own again, as it stands, and end its claim link."""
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
    loaded = endings.part_from_player(campaign, loaded)
    loaded = set_questions_aside(rebuilds.call_off_rebuilds(loaded))
    campaign.members.filter(active_character=character).update(active_character=None)
    campaign.dossiers.filter(character=character).update(claimed=False, claim_code="")
    state = character.state if loaded.build.finished else State.DRAFT
    save_character(loaded, owner=None, state=state, archived=False, has_rule_news=False)


def _with_creation_repriced(ruleset: Ruleset, build: Build) -> Build:
    draft = ruleset.engine.creation.as_draft(rulebook_for(ruleset), build)
    return replace(build, creation=draft.creation)
