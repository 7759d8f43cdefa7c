"""A rebuild: a new draft that has all the XP of the character it replaces, once it is approved."""

from dataclasses import replace
from uuid import UUID, uuid4

from django.db.models import QuerySet

from campaigns.in_play import played_characters
from campaigns.models import Campaign, Dossier
from campaigns.models.games import AttendanceAward, CheckIn
from characters.loading import Loaded, load_as_staff
from characters.models import Character, State
from characters.saving import create, save, touch
from rulesapp import undoing, waivers
from rulesapp.builds import Build, Entry, Source
from rulesapp.experience import AWARD, OPENING, opening_pool, set_opening_pool
from rulesapp.problems import Refused

NOT_YET_APPROVED = (State.DRAFT, State.SUBMITTED, State.SENT_BACK)


def open_rebuilds(old: Character) -> QuerySet[Character]:
    return old.rebuilds.filter(state__in=NOT_YET_APPROVED)


def why_not(old: Loaded) -> str:
    if old.why_frozen:
        return old.why_frozen
    if old.character.state != State.APPROVED:
        return "Only an approved character can be rebuilt. A draft can simply be changed."
    if old.character.owner_id is None:
        return "A rebuild is for a player's character. Grant and revoke on this one instead."
    return ""


def grant(old: Loaded, *, pk: UUID, reason: str) -> None:
    """One at a time. Its exceptions and its secret hitches go to the draft too."""
    character, engine = old.character, old.engine
    if open_rebuilds(character).exists() or Character.objects.filter(pk=pk).exists():
        return
    if obstacle := why_not(old):
        raise Refused("rebuild", obstacle)
    choices = replace(engine.as_draft(old.book, old.build), wishes=())
    pool = _carried_over(engine.earned(old.sheet), f"Rebuild: {reason}")
    build = choices.then(pool, *waivers.in_force(old.build))
    owner, ruleset = character.owner, character.ruleset
    create(by=old.user, owner=owner, ruleset=ruleset, story=character.story, build=build, pk=pk)
    [new] = load_as_staff(Character.objects.filter(pk=pk), old.user)
    secrets = [replace(e, id=None) for e in old.hidden] if engine.with_secrets else []
    save(new, hidden=secrets, rebuild_of=character, has_news=True)
    touch(old)


def caught_up(new: Loaded) -> Loaded:
    """Bring the opening pool level with what the old character has earned by now."""
    if not new.character.is_open_rebuild:
        return new
    old = _old(new)
    history = new.build.history
    carried = sum(e.credit for e in history if _is_carried_over(e))
    if not (more := old.engine.earned(old.sheet) - carried):
        return new
    try:
        set_opening_pool(new.build, opening_pool(new.build) + more)
    except Refused as refused:
        message = (
            f"{-more} {old.engine.xp_unit} has been taken back from the old sheet, "
            "and the rebuild has spent it."
        )
        raise Refused("xp-overspent", f"{message} Send it back, to undo a purchase.") from refused
    reason = "Earned since the rebuild began" if more > 0 else "Reversed since the rebuild began"
    return save(new, build=new.build.then(_carried_over(more, reason)))


def take_over(new: Loaded) -> None:
    """The approved rebuild steps into the old character's place."""
    old = _old(new)
    before, after = old.character, new.character
    campaign: Campaign = before.ruleset.campaign
    if played_characters(campaign).get(before.owner_id) in (before, after):
        campaign.members.filter(user=before.owner_id).update(active_character=after)
    build = undoing.withdraw_requests(old.build)
    save(old, build=build, state=State.RETIRED, has_news=False, has_question=False)
    listing = {"listing": Dossier.of(campaign, before).listing}
    Dossier.objects.update_or_create(campaign=campaign, character=after, defaults=listing)
    campaign.staff_notes.filter(character=before).update(character=after)
    # A game that is yet to be awarded goes to the new one, and none is awarded twice.
    for attendance in (CheckIn.objects, AttendanceAward.objects):
        attendance.filter(character=after).delete()
        attendance.filter(character=before, game__campaign=campaign).update(character=after)
    _copy_play(before, after)


def call_off(new: Loaded) -> Loaded:
    """The draft is archived with its choices and its story, and without the XP."""
    if not new.character.is_open_rebuild:
        return new
    touch(_old(new))
    build = Build(new.build.creation)
    return save(new, build=build, rebuild_of=None, state=State.DRAFT, archived=True)


def call_off_any(loaded: Loaded) -> Loaded:
    """Whether this is the rebuild or the character that it would replace."""
    drafts = load_as_staff(open_rebuilds(loaded.character), loaded.user, lock=True)
    for draft in drafts:
        call_off(draft)
    if drafts:
        loaded.character.refresh_from_db(fields=["revision", "staff_revision"])
    return call_off(loaded)


def _old(new: Loaded) -> Loaded:
    old = Character.objects.filter(rebuilds=new.character)
    return load_as_staff(old, new.user, lock=True)[0]


def _carried_over(amount: int, reason: str) -> Entry:
    return Entry(AWARD, pool=OPENING, paid=-amount, source=Source.GRANTED, reason=reason)


def _is_carried_over(entry: Entry) -> bool:
    """As against what staff add to the pool by hand."""
    return (entry.kind, entry.pool, entry.source) == (AWARD, OPENING, Source.GRANTED)


def _copy_play(before: Character, after: Character) -> None:
    """Wounds, the purse and the kit go on from where they were."""
    if marks := list(before.marks.all()):
        after.marks.all().delete()
        fresh = {mark.pk: uuid4() for mark in marks}
        for mark in marks:
            mark.pk, mark.character = fresh[mark.pk], after
            mark.undoes_id = mark.undoes_id and fresh[mark.undoes_id]
        after.marks.bulk_create(marks)
    if kit := list(before.kit.all()):
        after.kit.all().delete()
        for item in kit:
            item.pk, item.character = uuid4(), after
        after.kit.bulk_create(kit)
