"""What the exports hold. Files get passed around, so nothing here reads a secret.

No column is headed plain "XP": the roster can serve as a sign-in list, where that means an award.
The roster also imports again, to the same sheets.
"""

from collections.abc import Iterator, Sequence
from itertools import compress
from uuid import UUID

from django.db.models import Count

from campaigns.cast import list_cast
from campaigns.exports.spreadsheet import Lines
from campaigns.importing.plan import vocabulary_of
from campaigns.in_play import played_ids
from campaigns.models import Campaign, Member
from campaigns.models.nights import CheckIn
from campaigns.slips.players import Players
from characters.history.lines import Authorship, history_lines, load_authorship
from characters.jobs.progress import in_portions
from characters.loading import LoadedCharacter, load_as_staff, with_comments
from characters.play.records import PlayRecord, records_of
from rulesapp.engine.builds import Build
from rulesapp.rulebooks import rulebook_for

ROSTER_HEADINGS = (
    "Player",
    "Character",
    "Concept",
    "State",
    "Active",
    "Games attended",
    "Earned {xp}",
    "XP lost to the cap",
    "Spent {xp}",
    "Unspent {xp}",
)
HISTORY_HEADINGS = (
    "Player",
    "Character",
    "Date",
    "What",
    "Reason",
    "Change in {unit}",
    "Lost to the cap",
    "Balance",
    "Remarks",
    "Entered by",
)
ABOUT_THE_CAP = ("XP lost to the cap", "Lost to the cap")
LONG_TEXTS = ("gear", "background", "notes")
NPC = "NPC"

Row = Sequence[object]


def roster_rows(member: Member) -> list[Row]:
    campaign = member.campaign
    active = played_ids(campaign)
    came = CheckIn.objects.filter(game__campaign=campaign, game__cancelled=False)
    attended = dict(came.values_list("character").annotate(Count("pk")))
    rows: list[Row] = []
    players, vocabulary = Players(campaign), vocabulary_of(campaign)
    cells: dict[str, object] = {}
    for loaded, record in _cast_with_records(member):
        character, xp = loaded.character, loaded.sheet.xp
        cells = vocabulary.exported_cells(loaded, record)
        cells |= {part.capitalize(): Lines(getattr(character, part)) for part in LONG_TEXTS}
        row = (
            NPC if players.is_npc(character) else players.name_of(character),
            character.name,
            character.concept,
            "Archived" if character.archived else character.state_in_words,
            "yes" if character.pk in active else "no",
            attended.get(character.pk, 0),
            xp.awarded,
            xp.forfeited,
            xp.spent,
            xp.unspent,
            *cells.values(),
        )
        rows.append(row)
    return _with_headings(campaign, (*ROSTER_HEADINGS, *cells), rows)


def history_rows(member: Member) -> list[Row]:
    players = Players(member.campaign)
    rows: list[Row] = []
    for loaded, made in _cast_with_authorship(member):
        for event in history_lines(loaded, made):
            remarks = (
                event.pool and f"{event.pool} pool",
                "reversed" if event.was_reversed else "",
            )
            row = (
                players.label_of(loaded.character),
                loaded.character.name,
                event.when,
                event.what,
                event.entry.reason,
                event.change,
                event.entry.forfeited,
                event.balance,
                ", ".join(filter(None, remarks)),
                event.who,
            )
            rows.append(row)
    return _with_headings(member.campaign, HISTORY_HEADINGS, rows)


def _cast_with_records(member: Member) -> Iterator[tuple[LoadedCharacter, PlayRecord]]:
    for some in _cast_in_portions(member):
        records = records_of(loaded.character for loaded in some)
        yield from ((loaded, records[loaded.character.pk]) for loaded in some)


def _cast_with_authorship(
    member: Member,
) -> Iterator[tuple[LoadedCharacter, dict[UUID, Authorship]]]:
    for some in _cast_in_portions(member):
        made = load_authorship(*(loaded.character.pk for loaded in some))
        yield from ((loaded, made) for loaded in with_comments(some))


def _cast_in_portions(member: Member) -> Iterator[list[LoadedCharacter]]:
    """Load a few at a time in the roster's order, so that memory holds no more sheets than that."""
    campaign = member.campaign
    for ids in in_portions([line.id for line in list_cast(campaign)], "Reading the characters"):
        found = load_as_staff(campaign.characters.filter(pk__in=ids), member.user)
        yield sorted(found, key=lambda loaded: ids.index(loaded.character.pk))


def _with_headings(campaign: Campaign, headings: Sequence[str], rows: list[Row]) -> list[Row]:
    """Word the headings as the game does, and drop the columns that it has no use for."""
    engine = campaign.engine
    has_a_cap = engine.evaluate(rulebook_for(campaign.ruleset), Build()).xp.cap is not None
    kept = [has_a_cap or heading not in ABOUT_THE_CAP for heading in headings]
    worded = [heading.format(xp=engine.xp_name, unit=engine.xp_unit) for heading in headings]
    return [list(compress(row, kept)) for row in [worded, *rows]]
