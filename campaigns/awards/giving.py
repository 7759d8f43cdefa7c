"""Giving XP to one character or many, and taking a whole award back."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Q, QuerySet, Sum
from django.utils import dateformat

from campaigns.in_play import earning_characters
from campaigns.models import Award, Campaign
from campaigns.models.news import Topic
from campaigns.news.telling import Tiding, tell_players
from campaigns.team.own_characters import ids_left_to_others
from characters.confirming import XP_CAP, Consequence
from characters.loading import LoadedCharacter
from characters.models import Character, EntryRow, State
from characters.saving import Addition, Batch, addition_to, save_additions
from rulesapp.engine.experience import AWARD, Experience
from rulesapp.engine.problems import Refused
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.names import first_few_in_words
from rulesapp.text.phrasing import count_in_words

# For this long after a game, an award may well be for it. A weekly game is then still the latest.
LATELY = timedelta(days=6)
IS_REBUILT = "It has been rebuilt since, and the new sheet has this XP."
HAS_LEFT = "It has left the campaign, so its history is no longer yours to change."


@dataclass(frozen=True, slots=True)
class Share:
    """What an award would do for one character."""

    addition: Addition
    xp: Experience
    amount: int

    @property
    def character(self) -> Character:
        return self.addition.character

    @property
    def unspent_before(self) -> int:
        return self.xp.unspent

    @property
    def lost(self) -> int:
        return self.xp.forfeit_on(self.amount)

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
        totals[share.character.name, share.character.pk] += share.amount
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
        f"{first_few_in_words(names[key], 20)} had “{award.reason}”, dated "
        f"{dateformat.format(award.dated, 'j F')}."
        for key, award in by_key.items()
        if key in names
    ]


class Shares:
    """Each character's share of an award, worked out before the lock and checked under it."""

    def __init__(self, campaign: Campaign, amounts: Mapping[UUID, int], *, by: User | None) -> None:
        self.amounts, self.by = amounts, by
        self._batch = Batch(earning_characters(campaign).filter(pk__in=amounts), by, self._share_of)

    def load(self, *, lock: bool = False) -> list[Share]:
        found = self._batch.results(lock=lock).values()
        if len(found) < len(self.amounts):
            raise Refused("changed", "A chosen character has just retired or left. Check the list.")
        return sorted(found, key=lambda share: share.character.name.casefold())

    def _share_of(self, loaded: LoadedCharacter) -> Share:
        amount = self.amounts[loaded.character.pk]
        build = loaded.engine.awards.give(loaded.sheet, amount)
        return Share(addition_to(loaded, build), loaded.sheet.xp, amount)


def losses_to_cap(shares: Sequence[Share]) -> Consequence | None:
    """Return who would lose what to the XP cap, for staff to agree to."""
    losers = [share for share in shares if share.lost]
    if not losers:
        return None
    facts = sorted((share.character.pk, share.lost) for share in losers)
    each = [f"{s.character.name} would lose {s.lost} of {s.amount}" for s in losers]
    words = first_few_in_words(each, 20)
    return Consequence(XP_CAP, facts, f"At the cap, {words}.")


@transaction.atomic
def give_award(
    campaign: Campaign, shares: Sequence[Share], *, by: User | None, reason: str, dated: date
) -> Award:
    """The campaign must be locked, and the shares loaded with their lock."""
    award = campaign.awards.create(pk=uuid4(), author=by, reason=reason, dated=dated)
    additions = (_with_fields(share.addition, reason=reason, dated=dated) for share in shares)
    save_additions(additions, by=by, one_time_key=award.pk)
    unit = campaign.engine.xp_unit
    tell_others(
        (
            (s.character, f"was awarded {s.amount} {unit}{_but_lost(s.lost)}: {reason}")
            for s in shares
        ),
        by=by,
    )
    return award


def tell_others(told: Iterable[tuple[Character, str]], *, by: User | None) -> None:
    """Each character's name is put before its words. Staff are not told of their own doing."""
    tell_players(
        Tiding(character, Topic.AWARD, f"{character.name} {words}", character.get_absolute_url())
        for character, words in told
        if not (by and character.owner_id == by.pk)
    )


def _but_lost(lost: int) -> str:
    return f", and lost {lost} of it to the cap" if lost else ""


def _with_fields(addition: Addition, **fields: Any) -> Addition:
    return addition._replace(entries=tuple(replace(e, **fields) for e in addition.entries))


def still_stands(award: Award) -> bool:
    """Return whether any of the campaign's characters has it unreversed."""
    here = EntryRow.objects.filter(character__ruleset=award.campaign.ruleset_id)
    return _not_reversed(here.filter(one_time_key=award.pk)).exists()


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
    # A character that has left the campaign has none of these.
    character: Character | None = None
    unspent: int = 0
    reversal: Addition | None = None

    @property
    def amount(self) -> int:
        return self.kept + self.lost


class Recipients:
    """Those who had an award, worked out before the lock and checked under it."""

    def __init__(
        self, award: Award, *, by: User | None, among: Collection[UUID] | None = None
    ) -> None:
        self._award, self._by = award, by
        given = EntryRow.objects.filter(one_time_key=award.pk)
        self._given = given if among is None else given.filter(character__in=among)
        self._entry_ids = set(self._given.values_list("pk", flat=True))
        self.characters = award.campaign.characters.filter(pk__in=self._given.values("character"))
        self._batch = Batch(self.characters, by, self._recipient_of)

    def load(self, *, lock: bool = False) -> list[Recipient]:
        """Return the campaign's characters that had the award, and then any that left with it."""
        campaign, found = self._award.campaign, self._batch.results(lock=lock)
        # These depend on more than the character's own revision, so they are read afresh.
        in_place = Character.objects.filter(state__in=(State.APPROVED, State.RETIRED))
        replaced = self.characters.filter(state=State.RETIRED, pk__in=in_place.values("rebuild_of"))
        obstacles = dict.fromkeys(replaced.values_list("pk", flat=True), IS_REBUILT)
        is_own = f"It is your own, so another {campaign.engine.staff_title} must reverse this."
        obstacles |= dict.fromkeys(ids_left_to_others(campaign, self._by), is_own)
        here = [
            replace(each, obstacle=obstacles[pk]) if pk in obstacles else each
            for pk, each in found.items()
            if each
        ]
        gone = _not_reversed(self._given.exclude(character__ruleset=campaign.ruleset_id))
        rows = gone.order_by("character__name").values_list("character__name", "paid", "forfeited")
        departed = [
            Recipient(name, -(paid or 0) - lost, lost, HAS_LEFT) for name, paid, lost in rows
        ]
        return sorted(here, key=lambda each: each.name.casefold()) + departed

    def take_back(self, *, reason: str) -> list[Recipient]:
        """Reverse it wherever it is unspent, and return those who keep it. Lock the campaign."""
        standing = [each for each in self.load(lock=True) if not each.is_reversed]
        due = [(r.reversal, r.kept) for r in standing if r.reversal and not r.obstacle]
        save_additions(
            (_with_fields(reversal, reason=reason) for reversal, _ in due),
            by=self._by,
            has_news=True,
        )
        unit = self._award.campaign.engine.xp_unit
        told = ((r.character, f"had {kept} {unit} taken back: {reason}") for r, kept in due)
        tell_others(told, by=self._by)
        return [each for each in standing if each.obstacle]

    def _recipient_of(self, loaded: LoadedCharacter) -> Recipient | None:
        history, character = loaded.build.history, loaded.character
        if (entry := next((e for e in history if e.id in self._entry_ids), None)) is None:
            return None
        try:
            build = loaded.engine.reversals.reverse(loaded.sheet, entry)
            reversal, obstacle = addition_to(loaded, build), ""
        except Refused as refused:
            reversal, obstacle = None, str(refused)
        return Recipient(
            character.name,
            entry.credit,
            entry.forfeited,
            obstacle,
            is_reversed=any(later.reverses == entry.id for later in history),
            character=character,
            unspent=loaded.sheet.xp.unspent,
            reversal=reversal,
        )


def _not_reversed(entries: QuerySet[EntryRow]) -> QuerySet[EntryRow]:
    return entries.exclude(pk__in=EntryRow.objects.filter(reverses__in=entries).values("reverses"))
