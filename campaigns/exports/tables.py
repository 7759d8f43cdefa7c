"""What the exports hold. Files get passed around, so nothing here reads a secret.

No column is headed plain "XP": the roster can serve as a sign-in list, where that means an award.
"""

from collections.abc import Iterator, Sequence

from django.db.models import Count

from campaigns.models import Member
from campaigns.models.games import CheckIn
from campaigns.roster import roster
from characters.history import authorship, history_lines
from characters.loading import with_comments

ROSTER_HEADINGS = (
    "Player",
    "Character",
    "Concept",
    "State",
    "Active",
    "Games attended",
    "Earned XP",
    "XP lost to the cap",
    "Spent XP",
    "Unspent XP",
)
HISTORY_HEADINGS = (
    "Player",
    "Character",
    "Date",
    "What",
    "Reason",
    "Change in XP",
    "Lost to the cap",
    "Balance",
    "Remarks",
    "Entered by",
)


def roster_rows(member: Member) -> Iterator[Sequence[object]]:
    campaign = member.campaign
    active = set(campaign.members.values_list("active_character", flat=True))
    came = CheckIn.objects.filter(game__campaign=campaign, game__cancelled=False)
    attended = dict(came.values_list("character").annotate(Count("pk")))
    yield ROSTER_HEADINGS
    for line in roster(member):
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


def history_rows(member: Member) -> Iterator[Sequence[object]]:
    lines = roster(member)
    made = authorship(*(line.loaded.character.pk for line in lines))
    with_comments([line.loaded for line in lines])
    yield HISTORY_HEADINGS
    for line in lines:
        for event in history_lines(line.loaded, made):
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
