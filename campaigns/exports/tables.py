"""What the exports hold. Files get passed around, so nothing here reads a secret.

No column is headed plain "XP": the roster can serve as a sign-in list, where that means an award.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, compress

from django.db.models import Count

from campaigns.awards.giving import has_a_cap
from campaigns.in_play import played_ids
from campaigns.models import Member
from campaigns.models.nights import CheckIn
from campaigns.roster.lines import roster_lines
from characters.history.lines import history_lines, load_authorship
from characters.loading import with_comments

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

Rows = Iterator[Sequence[object]]


def roster_rows(member: Member) -> Rows:
    return _with_headings(member, ROSTER_HEADINGS, _roster_rows(member))


def history_rows(member: Member) -> Rows:
    return _with_headings(member, HISTORY_HEADINGS, _history_rows(member))


def _with_headings(member: Member, headings: Sequence[str], rows: Rows) -> Rows:
    """In the game's own words, and less the columns that it has no use for."""
    capped, engine = has_a_cap(member.campaign), member.campaign.engine
    kept = [capped or heading not in ABOUT_THE_CAP for heading in headings]
    worded = [heading.format(xp=engine.xp_name, unit=engine.xp_unit) for heading in headings]
    for row in chain([worded], rows):
        yield list(compress(row, kept))


def _roster_rows(member: Member) -> Rows:
    campaign = member.campaign
    active = played_ids(campaign)
    came = CheckIn.objects.filter(game__campaign=campaign, game__cancelled=False)
    attended = dict(came.values_list("character").annotate(Count("pk")))
    for line in roster_lines(member):
        character, xp = line.loaded.character, line.loaded.sheet.xp
        yield (
            line.player,
            character.name,
            character.concept,
            "Archived" if character.archived else character.standing,
            "yes" if character.pk in active else "no",
            attended.get(character.pk, 0),
            xp.awarded,
            xp.forfeited,
            xp.spent,
            xp.unspent,
        )


def _history_rows(member: Member) -> Rows:
    lines = roster_lines(member)
    made = load_authorship(*(line.loaded.character.pk for line in lines))
    commented = with_comments([line.loaded for line in lines])
    for line, loaded in zip(lines, commented, strict=True):
        for event in history_lines(loaded, made):
            remarks = (event.pool and f"{event.pool} pool", "reversed" * event.was_reversed)
            yield (
                line.player,
                line.loaded.character.name,
                event.when,
                event.what,
                event.entry.reason,
                event.change,
                event.entry.forfeited,
                event.balance,
                ", ".join(filter(None, remarks)),
                event.who,
            )
