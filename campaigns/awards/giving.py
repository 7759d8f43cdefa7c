"""Giving XP to one character or many, and taking a whole award back."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import dateformat

from campaigns.access import lock_campaign
from campaigns.in_play import can_earn
from campaigns.models import Award, Campaign
from characters.confirming import XP_CAP, Consequence
from characters.loading import LoadedCharacter, load_as_staff
from characters.models import Character, EntryRow, State
from characters.saving import save_character
from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.experience import AWARD
from rulesapp.engine.problems import Refused
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.names import list_in_words

# For this long after a game, an award may well be for it. A weekly game is then still the latest.
LATELY = timedelta(days=6)


@dataclass(frozen=True, slots=True)
class Share:
    """What an award would do for one character."""

    loaded: LoadedCharacter
    amount: int

    @property
    def before(self) -> int:
        return self.loaded.sheet.xp.unspent

    @property
    def lost(self) -> int:
        return self.loaded.sheet.xp.forfeit_on(self.amount)

    @property
    def kept(self) -> int:
        return self.amount - self.lost

    @property
    def after(self) -> int:
        return self.before + self.kept


def usual_award(campaign: Campaign) -> int:
    return campaign.engine.awards.usual_amount(rulebook_for(campaign.ruleset))


def has_a_cap(campaign: Campaign) -> bool:
    return campaign.engine.evaluate(rulebook_for(campaign.ruleset), Build()).xp.cap is not None


def guide_line_warnings(
    campaign: Campaign, dated: date, planned: Sequence[Share] = ()
) -> list[str]:
    """What the game's guide lines say of that date's session, with any shares still to be given."""
    given = EntryRow.objects.filter(
        character__ruleset=campaign.ruleset_id, kind=AWARD, reverses=None, dated=dated
    )
    rows = _not_reversed(given).values_list("character", "character__name", "paid")
    totals: Counter[tuple[str, UUID]] = Counter()
    for pk, name, paid in rows:
        totals[name, pk] -= paid or 0
    for share in planned:
        totals[share.loaded.character.name, share.loaded.character.pk] += share.amount
    session: dict[str, int] = {}
    namesakes: Counter[str] = Counter()
    for (name, _), amount in sorted(totals.items()):
        namesakes[name] += 1
        session[f"{name} ({namesakes[name]})" if name in session else name] = amount
    return [problem.message for problem in campaign.engine.awards.warnings(session)]


def already_paid(earlier: QuerySet[Award], characters: QuerySet[Character]) -> list[str]:
    """A sentence for each of those awards that paid these characters or their players."""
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
    found = load_as_staff(can_earn(campaign).filter(pk__in=amounts), by, lock=lock)
    if len(found) < len(amounts):
        raise Refused("changed", "A chosen character has just retired or left. Check the list.")
    by_name = sorted(found, key=lambda loaded: loaded.character.name.casefold())
    return [Share(loaded, amounts[loaded.character.pk]) for loaded in by_name]


def losses_to_cap(planned: Sequence[Share]) -> Consequence | None:
    """Who would lose what to the XP cap, for staff to agree to."""
    losers = [share for share in planned if share.lost]
    if not losers:
        return None
    facts = sorted((share.loaded.character.pk, share.lost) for share in losers)
    words = list_in_words(
        f"{s.loaded.character.name} would lose {s.lost} of {s.amount}" for s in losers
    )
    return Consequence(XP_CAP, facts, f"At the cap, {words}.")


@transaction.atomic
def give_award(
    campaign: Campaign, due: Sequence[Share], *, by: User | None, reason: str, dated: date
) -> Award:
    """All or nothing. The campaign and the shares' characters must be locked."""
    award = campaign.awards.create(pk=uuid4(), author=by, reason=reason, dated=dated)
    for share in due:
        loaded = share.loaded
        build = loaded.engine.awards.give(loaded.sheet, share.amount, reason=reason, dated=dated)
        save_character(loaded, build=build, one_time_key=award.pk)
    return award


@dataclass(frozen=True, slots=True)
class Receipt:
    """What an award gave one character, and whether that can be taken back."""

    loaded: LoadedCharacter
    entry: Entry

    @property
    def name(self) -> str:
        return self.loaded.character.name

    @property
    def amount(self) -> int:
        return self.kept + self.lost

    @property
    def kept(self) -> int:
        return self.entry.credit

    @property
    def lost(self) -> int:
        return self.entry.forfeited

    @property
    def is_reversed(self) -> bool:
        return any(entry.reverses == self.entry.id for entry in self.loaded.build.history)

    @property
    def obstacle(self) -> str:
        character = self.loaded.character
        replaced = character.rebuilds.filter(state__in=(State.APPROVED, State.RETIRED))
        if character.state == State.RETIRED and replaced.exists():
            return "It has been rebuilt since, and the new sheet has this XP."
        try:
            self.loaded.engine.reversals.reverse(self.loaded.sheet, self.entry)
        except Refused as refused:
            return str(refused)
        return ""


def load_receipts(award: Award, *, by: User | None, lock: bool = False) -> list[Receipt]:
    """For the characters that are still in the campaign."""
    made = dict(EntryRow.objects.filter(one_time_key=award.pk).values_list("character", "pk"))
    found = load_as_staff(award.campaign.characters.filter(pk__in=made), by, lock=lock)
    found.sort(key=lambda loaded: loaded.character.name.casefold())
    pairs = ((loaded, loaded.entry(made[loaded.character.pk])) for loaded in found)
    return [Receipt(loaded, entry) for loaded, entry in pairs if entry]


@dataclass(frozen=True, slots=True)
class Departed:
    """A character that had an award, and has left the campaign with it."""

    name: str
    kept: int
    lost: int
    obstacle = "It has left the campaign, so its history is no longer yours to change."

    @property
    def amount(self) -> int:
        return self.kept + self.lost


def departed_recipients(award: Award) -> list[Departed]:
    """Less any for whom the award has been reversed."""
    given = EntryRow.objects.filter(one_time_key=award.pk)
    gone = _not_reversed(given.exclude(character__ruleset=award.campaign.ruleset_id))
    rows = gone.order_by("character__name").values_list("character__name", "paid", "forfeited")
    return [Departed(name, -(paid or 0) - lost, lost) for name, paid, lost in rows]


@transaction.atomic
def take_back(award: Award, *, by: User, reason: str) -> list[Receipt | Departed]:
    """Reverse it for everyone who still has it unspent, and return those who keep it."""
    lock_campaign(award.campaign)
    keepers: list[Receipt | Departed] = []
    for receipt in load_receipts(award, by=by, lock=True):
        if receipt.is_reversed:
            continue
        if receipt.obstacle:
            keepers.append(receipt)
        else:
            build = receipt.loaded.engine.reversals.reverse(
                receipt.loaded.sheet, receipt.entry, reason=reason
            )
            save_character(receipt.loaded, build=build, has_news=True)
    return [*keepers, *departed_recipients(award)]


def _not_reversed(entries: QuerySet[EntryRow]) -> QuerySet[EntryRow]:
    return entries.exclude(pk__in=EntryRow.objects.filter(reverses__in=entries).values("reverses"))
