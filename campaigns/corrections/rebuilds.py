"""A rebuild: a new draft that has all the XP of the character it replaces, once it is approved."""

from dataclasses import replace
from typing import Any

from django.db.models import F, QuerySet

from campaigns.corrections.carry_over import CarryOver, carry_purse_and_wounds, copy_of_secret
from campaigns.in_play import played_characters
from campaigns.models import Campaign, Dossier, Listing
from campaigns.models.nights import AttendanceAward, CheckIn
from campaigns.notes.records import note_links
from characters.kit.changes import move_kit_rows
from characters.loading import Access, LoadedCharacter, load_as_staff, with_entries
from characters.models import Character, State
from characters.models.character import UNAPPROVED
from characters.play import game_days
from characters.portraits.storing import save_portrait, stored_picture
from characters.saving import bump_revision, create_character, save_character
from rulesapp.engine import undoing, waivers
from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.engine.experience import AWARD, OPENING, opening_pool, set_opening_pool
from rulesapp.engine.problems import Refused


def open_rebuilds(old: Character) -> QuerySet[Character]:
    return old.rebuilds.filter(state__in=UNAPPROVED)


def why_no_rebuild(old: LoadedCharacter) -> str:
    if old.why_frozen:
        return old.why_frozen
    if old.character.state != State.APPROVED:
        return "Only an approved character can be rebuilt. A draft can simply be changed."
    if old.character.owner_id is None:
        return "A rebuild is for a player's character. Grant and revoke on this one instead."
    return ""


def grant_rebuild(old: LoadedCharacter, *, reason: str) -> None:
    """Open a draft with the old sheet's exceptions and secrets, unless one is open already."""
    character, engine = old.character, old.engine
    if open_rebuilds(character).exists():
        return
    if obstacle := why_no_rebuild(old):
        raise Refused("rebuild", obstacle)
    choices = replace(engine.creation.as_draft(old.book, old.build), wishes=())
    pool = _carried_over_award(engine.awards.xp_earned(old.sheet), f"Rebuild: {reason}")
    build = choices.then(pool, *waivers.waivers_in_force(old.build))
    owner, ruleset = character.owner, character.ruleset
    # The kit stays with the old sheet until the rebuild is approved.
    story = replace(character.story, gear="")
    pk = create_character(by=old.user, owner=owner, ruleset=ruleset, story=story, build=build).pk
    [new] = load_as_staff(Character.objects.filter(pk=pk), old.user)
    new = save_portrait(new, stored_picture(character))
    secrets = list(old.hidden) if engine.secrets else []
    hidden = [copy_of_secret(secret, pk) for secret in secrets]
    save_character(new, hidden=hidden, rebuild_of=character, has_news=True)
    # This tells later which of the two sheets has been changed.
    copied = {
        "story": story.columns,
        "secrets": [str(entry.id) for entry in secrets],
        "portrait": character.portrait_version,
    }
    Dossier.objects.create(campaign=ruleset.campaign, character=new.character, copied=copied)
    bump_revision(old)


def build_with_pool_updated(new: LoadedCharacter) -> Build:
    """Bring the opening pool level with what the old character has earned by now."""
    if not new.character.is_open_rebuild:
        return new.build
    old = _load_replaced(new)
    history = new.build.history
    carried = sum(e.credit for e in history if _is_carried_over(e))
    if not (more := old.engine.awards.xp_earned(old.sheet) - carried):
        return new.build
    try:
        set_opening_pool(new.build, opening_pool(new.build) + more)
    except Refused as refused:
        message = (
            f"{-more} {old.engine.xp_unit} has been taken back from the old sheet, "
            "and the rebuild has spent it."
        )
        raise Refused("xp-overspent", f"{message} Send it back, to undo a purchase.") from refused
    reason = "Earned since the rebuild began" if more > 0 else "Reversed since the rebuild began"
    return new.build.then(_carried_over_award(more, reason))


def carry_over(new: LoadedCharacter) -> CarryOver:
    """This is only for display, so it has no secrets that the viewer may not see."""
    return CarryOver(_load_replaced(new, lock=False), new)


def build_on_approval(new: LoadedCharacter) -> Build:
    """A draft is judged with its pool brought up to date and the old sheet's exceptions."""
    return build_with_pool_updated(new).then(*carry_over(new).exceptions)


def approve_rebuild(shown: LoadedCharacter) -> LoadedCharacter:
    """End the rebuild's creation, and put it in the old character's place."""
    shown = save_character(shown, build=build_with_pool_updated(shown))
    # Secrets go across even where staff approve the character that they play themselves.
    both = (_load_replaced(shown).character, shown.character)
    old, new = with_entries([Access(each, shown.user, as_staff=True) for each in both])
    carry = CarryOver(old, new)
    with_exceptions = new.engine.evaluate(new.book, new.build.then(*carry.exceptions))
    build = new.engine.creation.finish_creation(with_exceptions)
    fields: dict[str, Any] = carry.story | {
        "has_question": old.character.has_question or new.character.has_question
    }
    approved = save_character(
        new,
        build=build.then(*carry.grants),
        hidden=carry.secrets,
        state=State.APPROVED,
        has_news=True,
        **fields,
    )
    if carry.takes_old_portrait:
        approved = save_portrait(approved, stored_picture(old.character))
    approved = game_days.carry_to_rebuild(approved, old)
    move_kit_rows(carry.kit, new.character)
    carry_purse_and_wounds(old, new.character)
    _move_records(old.character, approved.character)
    # A secret that has gone across must not be revealed a second time on the old sheet.
    moved = {entry.id for entry in carry.secrets}
    hidden = [e for e in old.hidden if copy_of_secret(e, new.character.pk).id not in moved]
    build = undoing.withdraw_requests(old.build)
    save_character(
        old, build=build, hidden=hidden, state=State.RETIRED, has_news=False, has_question=False
    )
    return approved


def _move_records(before: Character, after: Character) -> None:
    """What the campaign keeps about the old character is about the new one from now on."""
    campaign: Campaign = before.ruleset.campaign
    if played_characters(campaign).get(before.owner_id) in (before, after):
        campaign.members.filter(user=before.owner_id).update(active_character=after)
    old_dossier, dossier = (
        Dossier.get_or_unsaved(campaign, before),
        Dossier.get_or_unsaved(campaign, after),
    )
    old_dossier.replaced, dossier.claimed, dossier.copied = True, old_dossier.claimed, None
    if dossier.listing == Listing.HIDDEN:
        dossier.listing = old_dossier.listing
    old_dossier.save()
    dossier.save()
    note_links(campaign, before).update(character=after)
    campaign.slips.filter(character=before).update(character=after)
    campaign.news.filter(character=before).update(character=after)
    before.downtime_actions.filter(downtime__campaign=campaign).update(character=after)
    for talk in (before.comments, before.staff_notices):
        talk.filter(ruleset=campaign.ruleset_id).update(character=after)
    for scene in campaign.scenes.filter(cast=before):
        scene.cast.remove(before)
        scene.cast.add(after)
    campaign.scenes.filter(cast=after).update(revision=F("revision") + 1)
    # A game that is yet to be awarded goes to the new one, and none is awarded twice.
    for attendance in (CheckIn.objects, AttendanceAward.objects):
        attendance.filter(character=after).delete()
        attendance.filter(character=before, game__campaign=campaign).update(character=after)


def _call_off(new: LoadedCharacter) -> LoadedCharacter:
    """The draft is archived with its choices and its story, and without the XP."""
    old = bump_revision(_load_replaced(new))
    # An archived draft is off the desk, so its questions wait on the old sheet instead.
    if new.character.comments.filter(awaits_answer=True).update(character=old.character):
        save_character(old, has_question=True)
    build = Build(new.build.creation)
    return save_character(
        new, build=build, rebuild_of=None, state=State.DRAFT, archived=True, has_question=False
    )


def call_off_rebuilds(loaded: LoadedCharacter) -> LoadedCharacter:
    """The character may be the rebuild, or the one that a rebuild would replace."""
    drafts = load_as_staff(open_rebuilds(loaded.character), loaded.user, lock=True)
    for draft in drafts:
        _call_off(draft)
    if drafts:
        loaded.character.refresh_from_db(
            fields=["revision", "staff_revision", "has_question", "waiting_since"]
        )
    return _call_off(loaded) if loaded.character.is_open_rebuild else loaded


def _load_replaced(new: LoadedCharacter, *, lock: bool = True) -> LoadedCharacter:
    old = Character.objects.filter(rebuilds=new.character)
    return load_as_staff(old, new.user, lock=lock)[0]


def _carried_over_award(amount: int, reason: str) -> Entry:
    return Entry(AWARD, pool=OPENING, paid=-amount, source=Source.GRANTED, reason=reason)


def _is_carried_over(entry: Entry) -> bool:
    """What staff add to the pool by hand has another source."""
    return (entry.kind, entry.pool, entry.source) == (AWARD, OPENING, Source.GRANTED)
