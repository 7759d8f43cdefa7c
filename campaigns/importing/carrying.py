"""Characters that are carried over as they stand: audited first, and then saved all at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from campaigns.games import campaign_games
from campaigns.importing.limits import HIGHEST_LEVEL, MOST_MONEY, MOST_TRAITS
from campaigns.models import Campaign
from campaigns.models.importing import AuditRow
from campaigns.models.nights import CheckIn
from campaigns.models.notes import NoteLink
from campaigns.models.slips import Slip
from campaigns.notes.records import add_notes
from characters import limits
from characters.files import limits as file_limits
from characters.holding import ROWS_IN_A_TURN, Holding, in_turns
from characters.kit.changes import gear_rows
from characters.loading import LoadedCharacter
from characters.models import Character, State
from characters.models.play import KitRow, MarkRow
from characters.play.records import count_purses, new_mark
from characters.saving import FIRST_REVISION, rows_of_new_character
from characters.story import Story
from rulesapp.engine.carried import Audit, CarriedSheet
from rulesapp.engine.money import MoneyKind
from rulesapp.engine.problems import Problem, Refused
from rulesapp.engine.protocol import Rulebook
from rulesapp.rulebooks import rulebook_for


@dataclass(frozen=True, slots=True)
class CarriedCharacter:
    """One character as it stands. Notes that its player may read go in the story."""

    story: Story
    sheet: CarriedSheet
    player_name: str = ""
    # With None, the purse starts from the character's wealth.
    money: int | None = None
    staff_notes: tuple[str, ...] = ()
    is_npc: bool = False


@dataclass(frozen=True, slots=True)
class Preview:
    carried: CarriedCharacter
    # This is the character as staff would see it. Nothing of it has been written.
    loaded: LoadedCharacter
    audit: Audit


def preview_carried(campaign: Campaign, carried: CarriedCharacter) -> Preview:
    """A broken rule is only a notice. What can't be stored is refused."""
    book, story = rulebook_for(campaign.ruleset), carried.story
    if carried.money is not None and not campaign_games()[book.game].opening_purse:
        story = replace(story, gear=f"{story.gear}\nMoney: {carried.money:,}".strip())
    _check_storable(book, replace(carried, story=story))
    taken = campaign.engine.take_as_it_stands(book, carried.sheet)
    character = Character(ruleset=campaign.ruleset, state=State.APPROVED, **story.columns)
    loaded: LoadedCharacter = LoadedCharacter(character, None, True, taken.build, taken.hidden)
    return Preview(replace(carried, story=story), loaded, taken.audit)


def hold_carried(holding: Holding, previews: Sequence[Preview], by: User | None) -> None:
    """Store the characters and most of their rows, where nobody sees them yet."""
    characters = [each.loaded.character for each in previews]
    entries = [row for each in previews for row in rows_of_new_character(each.loaded, by=by)]
    holding.add_new(characters, entries)
    marks = [mark for each in previews for mark in _purse_marks(each)]
    for some_marks in in_turns(marks, ROWS_IN_A_TURN):
        MarkRow.objects.bulk_create(some_marks)
        count_purses({mark.character_id for mark in some_marks})
    kit = [row for p in previews for row in gear_rows(p.loaded.character, p.carried.story.gear)]
    for some_kit in in_turns(kit, ROWS_IN_A_TURN, "Storing the gear"):
        KitRow.objects.bulk_create(some_kit)


def release_carried(
    holding: Holding, campaign: Campaign, previews: Sequence[Preview], by: User | None
) -> list[Character]:
    """Bring them into the campaign, which must be locked, and as it was for the previews."""
    holding.release_new()
    notes = (
        (each.loaded.character, text) for each in previews for text in each.carried.staff_notes
    )
    add_notes(campaign, notes, by=by)
    # An audit is made after the notes that came with it, which tells them from later ones.
    AuditRow.objects.bulk_create(_audit_row(campaign, each) for each in previews)
    Slip.objects.bulk_create(
        Slip(
            campaign=campaign, character=each.loaded.character, player_name=each.carried.player_name
        )
        for each in previews
        if not each.carried.is_npc
    )
    return [each.loaded.character for each in previews]


def untouched_ids(characters: QuerySet[Character]) -> set[UUID]:
    """Return those that were carried over, and that nothing has happened to since."""
    about_it = {"character": OuterRef("pk")}
    audited_at = Subquery(AuditRow.objects.filter(**about_it).values("made_at"))
    # Income comes by itself, and the first of it opens the purse.
    by_hand = MarkRow.objects.exclude(kind__in=(MoneyKind.INCOME, MoneyKind.OPENING))
    untouched = characters.annotate(audited_at=audited_at).filter(
        ~Exists(NoteLink.objects.filter(**about_it, note__made_at__gt=OuterRef("audited_at"))),
        ~Exists(by_hand.filter(**about_it, made_at__gt=OuterRef("audited_at"))),
        ~Exists(CheckIn.objects.filter(**about_it)),
        audited_at__isnull=False,
        owner=None,
        staff_revision=FIRST_REVISION,
    )
    return set(untouched.values_list("pk", flat=True))


def stored_audit(campaign: Campaign, character: Character) -> Audit | None:
    row = campaign.audits.filter(character=character).first()
    if row is None:
        return None
    problems = tuple(Problem(code, message) for code, message in row.broken_rules)
    return Audit(problems, row.least_xp, row.unspent_xp, row.earned_xp)


def _audit_row(campaign: Campaign, preview: Preview) -> AuditRow:
    audit = preview.audit
    return AuditRow(
        campaign=campaign,
        character=preview.loaded.character,
        broken_rules=[[problem.code, problem.message] for problem in audit.broken_rules],
        least_xp=audit.least_xp,
        unspent_xp=audit.unspent_xp,
        earned_xp=audit.earned_xp,
    )


def _purse_marks(preview: Preview) -> list[MarkRow]:
    character, money = preview.loaded.character, preview.carried.money
    opening_purse = campaign_games()[character.ruleset.game].opening_purse
    if money is None or opening_purse is None:
        return []
    return [
        new_mark(character, kind, position=position, amount=amount, by_staff=True)
        for position, (kind, amount) in enumerate(opening_purse(money), start=1)
    ]


def _check_storable(book: Rulebook, carried: CarriedCharacter) -> None:
    """These are the limits of the database's columns and of a character's file."""
    sheet, story = carried.sheet, carried.story
    traits = (*sheet.traits, *sheet.secret_hitches)
    _check_number("The number of traits", len(traits), MOST_TRAITS)
    _check_number("Unspent XP", sheet.unspent_xp, limits.LARGEST_OPENING_POOL)
    _check_number("Earned XP", sheet.earned_xp or 0, file_limits.POINTS)
    _check_number("Money", carried.money or 0, MOST_MONEY, lowest=-MOST_MONEY)
    _check_length("The name", story.name, limits.NAME)
    _check_length("The player's name", carried.player_name, limits.NAME)
    _check_length("The concept", story.concept, limits.CONCEPT)
    for part in ("background", "notes", "gear"):
        _check_length(f"The text of the {part}", getattr(story, part), limits.LONG_TEXT)
    for name, level in sheet.attributes.items():
        _check_number(name, level, HIGHEST_LEVEL)
    for trait in traits:
        name = book.catalogue.by_kind[trait.kind][trait.key].name
        longest = limits.SPECIALTY if trait.kind == "skill" else limits.DETAIL
        _check_number(name, trait.level, HIGHEST_LEVEL)
        _check_number(f"The xp of {name}", trait.xp, limits.LARGEST_OPENING_POOL)
        _check_number(f"The number of picks for {name}", len(trait.picks), file_limits.PICKS)
        _check_length(f"The detail of {name}", trait.detail, longest)
        _check_length(f"The note on {name}", trait.note, limits.NOTE - limits.DETAIL)
        for pick in trait.picks:
            _check_length(f"A pick for {name}", pick.partition(":")[2].strip(), limits.SPECIALTY)


def _check_number(what: str, number: int, highest: int, *, lowest: int = 0) -> None:
    if not lowest <= number <= highest:
        message = f"{what} can't be {number:,}. It must be from {lowest:,} to {highest:,}."
        raise Refused("level-range", message)


def _check_length(what: str, text: str, longest: int) -> None:
    if len(text) > longest:
        raise Refused("too-long", f"{what} has {len(text):,} characters, and may have {longest:,}.")
