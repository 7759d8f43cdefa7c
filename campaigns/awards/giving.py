"""Giving XP to one character or many, and taking a whole award back."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Q, QuerySet, Sum
from django.utils import dateformat

from campaigns.in_play import earning_characters
from campaigns.models import Award, Campaign
from campaigns.team.own_characters import why_left_to_others
from characters.confirming import XP_CAP, Consequence
from characters.loading import LoadedCharacter, load_as_staff
from characters.models import Character, EntryRow, State
from characters.saving import save_character
from rulesapp.engine.builds import Entry
from rulesapp.engine.experience import AWARD
from rulesapp.engine.problems import Refused
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import count_in_words

# For this long after a game, an award may well be for it. A weekly game is then still the latest.
LATELY = timedelta(days=6)
HAS_LEFT = "It has left the campaign, so its history is no longer yours to change."


@dataclass(frozen=True, slots=True)
class Share:
    """What an award would do for one character."""

    loaded: LoadedCharacter
    amount: int

    @property
    def unspent_before(self) -> int:
        return self.loaded.sheet.xp.unspent

    @property
    def lost(self) -> int:
        return self.loaded.sheet.xp.forfeit_on(self.amount)

    @property
    def kept(self) -> int:
        return self.amount - self.lost

    @property
    def unspent_after(self) -> int:
        return self.unspent_before + self.kept


def usual_award(campaign: Campaign) -> int:
    return campaign.engine.awards.usual_amount(rulebook_for(campaign.ruleset))


def guide_line_warnings(campaign: Campaign, dated: date, shares: Sequence[Share] = ()) -> list[str]:
    """Judge all of that date's awards together, with any shares that are still to be given."""
    given = EntryRow.objects.filter(
        character__ruleset=campaign.ruleset_id, kind=AWARD, reverses=None, dated=dated
    )
    rows = _not_reversed(given).values_list("character", "character__name", "paid")
    totals: Counter[tuple[str, UUID]] = Counter()
    for pk, name, paid in rows:
        totals[name, pk] -= paid or 0
    for share in shares:
        totals[share.loaded.character.name, share.loaded.character.pk] += share.amount
    # The engine takes the amounts by name, so namesakes are numbered.
    session: dict[str, int] = {}
    namesakes: Counter[str] = Counter()
    for (name, _), amount in sorted(totals.items()):
        namesakes[name] += 1
        session[f"{name} ({namesakes[name]})" if name in session else name] = amount
    return [problem.message for problem in campaign.engine.awards.warnings(session)]


def describe_payments(earlier: QuerySet[Award], characters: QuerySet[Character]) -> list[str]:
    """Return a sentence for each of those awards that paid these characters or their players."""
    by_key = earlier.in_bulk()
    theirs = Q(character__in=characters) | Q(character__owner__in=characters.values("owner"))
    given = EntryRow.objects.filter(theirs, one_time_key__in=by_key)
    standing = _not_reversed(given).order_by("character__name")
    names = defaultdict(list)
    for key, name in standing.values_list("one_time_key", "character__name"):
        names[key].append(name)
    return [
        f"{list_in_words(names[key])} had “{award.reason}”, dated "
        f"{dateformat.format(award.dated, 'j F')}."
        for key, award in by_key.items()
        if key in names
    ]


def load_shares(
    campaign: Campaign, amounts: Mapping[UUID, int], *, by: User | None, lock: bool = False
) -> list[Share]:
    found = load_as_staff(earning_characters(campaign).filter(pk__in=amounts), by, lock=lock)
    if len(found) < len(amounts):
        raise Refused("changed", "A chosen character has just retired or left. Check the list.")
    by_name = sorted(found, key=lambda loaded: loaded.character.name.casefold())
    return [Share(loaded, amounts[loaded.character.pk]) for loaded in by_name]


def losses_to_cap(shares: Sequence[Share]) -> Consequence | None:
    """Return who would lose what to the XP cap, for staff to agree to."""
    losers = [share for share in shares if share.lost]
    if not losers:
        return None
    facts = sorted((share.loaded.character.pk, share.lost) for share in losers)
    words = list_in_words(
        f"{s.loaded.character.name} would lose {s.lost} of {s.amount}" for s in losers
    )
    return Consequence(XP_CAP, facts, f"At the cap, {words}.")


@transaction.atomic
def give_award(
    campaign: Campaign, shares: Sequence[Share], *, by: User | None, reason: str, dated: date
) -> Award:
    """The campaign and the shares' characters must be locked."""
    award = campaign.awards.create(pk=uuid4(), author=by, reason=reason, dated=dated)
    for share in shares:
        loaded = share.loaded
        build = loaded.engine.awards.give(loaded.sheet, share.amount, reason=reason, dated=dated)
        save_character(loaded, build=build, one_time_key=award.pk)
    return award


def summarise_award(award: Award) -> str:
    given = EntryRow.objects.filter(one_time_key=award.pk)
    totals = given.aggregate(count=Count("pk"), paid=Sum("paid", default=0))
    whom = count_in_words(totals["count"], "character")
    return f"{award.reason}: {-totals['paid']} {award.campaign.engine.xp_unit} to {whom}"


@dataclass(frozen=True, slots=True)
class Recipient:
    """What an award gave one character, and whether that can be taken back."""

    name: str
    kept: int
    lost: int
    # This says why it cannot be taken back, if it cannot.
    obstacle: str
    is_reversed: bool = False
    # A character that has left the campaign has neither of these.
    loaded: LoadedCharacter | None = None
    entry: Entry | None = None

    @property
    def amount(self) -> int:
        return self.kept + self.lost


def load_recipients(award: Award, *, by: User | None, lock: bool = False) -> list[Recipient]:
    """Return the campaign's characters that had the award, and then any that left with it."""
    given = EntryRow.objects.filter(one_time_key=award.pk)
    entry_ids = dict(given.values_list("character", "pk"))
    found = load_as_staff(award.campaign.characters.filter(pk__in=entry_ids), by, lock=lock)
    recipients = [
        _recipient_in_campaign(loaded, entry)
        for loaded in sorted(found, key=lambda loaded: loaded.character.name.casefold())
        if (entry := loaded.entry(entry_ids[loaded.character.pk]))
    ]
    gone = _not_reversed(given.exclude(character__ruleset=award.campaign.ruleset_id))
    rows = gone.order_by("character__name").values_list("character__name", "paid", "forfeited")
    departed = [Recipient(name, -(paid or 0) - lost, lost, HAS_LEFT) for name, paid, lost in rows]
    return recipients + departed


@transaction.atomic
def take_back(award: Award, *, by: User, reason: str) -> list[Recipient]:
    """Reverse it wherever it is unspent, and return those who keep it. Lock the campaign first."""
    standing = [each for each in load_recipients(award, by=by, lock=True) if not each.is_reversed]
    for recipient in standing:
        loaded, entry = recipient.loaded, recipient.entry
        if loaded and entry and not recipient.obstacle:
            build = loaded.engine.reversals.reverse(loaded.sheet, entry, reason=reason)
            save_character(loaded, build=build, has_news=True)
    return [recipient for recipient in standing if recipient.obstacle]


def _recipient_in_campaign(loaded: LoadedCharacter, entry: Entry) -> Recipient:
    name, obstacle = loaded.character.name, _obstacle_to_reversing(loaded, entry)
    is_reversed = any(later.reverses == entry.id for later in loaded.build.history)
    return Recipient(name, entry.credit, entry.forfeited, obstacle, is_reversed, loaded, entry)


def _obstacle_to_reversing(loaded: LoadedCharacter, entry: Entry) -> str:
    if why_left_to_others(loaded):
        return f"It is your own, so another {loaded.engine.staff_title} must reverse this."
    replacements = loaded.character.rebuilds.filter(state__in=(State.APPROVED, State.RETIRED))
    if loaded.character.state == State.RETIRED and replacements.exists():
        return "It has been rebuilt since, and the new sheet has this XP."
    try:
        loaded.engine.reversals.reverse(loaded.sheet, entry)
    except Refused as refused:
        return str(refused)
    return ""


def _not_reversed(entries: QuerySet[EntryRow]) -> QuerySet[EntryRow]:
    return entries.exclude(pk__in=EntryRow.objects.filter(reverses__in=entries).values("reverses"))
