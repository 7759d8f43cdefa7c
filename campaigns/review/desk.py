"""What the review desk shows of each character that waits."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic
from uuid import UUID

from campaigns.corrections import rebuilds
from campaigns.corrections.carry_over import CarryOver
from campaigns.downtime.reading import ShownAction, released_by_character, unanswered_by_character
from campaigns.games import campaign_games
from campaigns.members import moves
from campaigns.models import Campaign, Dossier
from campaigns.models.downtime import DowntimeAction
from campaigns.review import snapshots
from campaigns.review.queue import DOWNTIME, Waiting
from campaigns.review.taking import Taken
from campaigns.slips.players import Players
from campaigns.team.own_characters import why_left_to_others
from characters.comments.threads import ShownComment, all_comments_shown, thread_about
from characters.loading import LoadedCharacter, with_comments
from characters.models import StaffNotice, State
from rulesapp.engine.builds import Entry
from rulesapp.engine.protocol import B, S
from rulesapp.engine.waivers import WAIVER


@dataclass(frozen=True, eq=False)
class Card(ABC, Generic[B, S]):
    """One character at the desk. Each game has a subclass in its package's `desk.py`."""

    loaded: LoadedCharacter[B, S]
    player: str
    last_reviewed: snapshots.Snapshot | None
    notices: Sequence[StaffNotice]
    # This is None on the staff's page for a character with nothing waiting.
    waiting: Waiting | None
    taken: Taken | None
    # Staff know each member by these names, which are listed by sign-in name.
    known_as: Mapping[str, str]
    # Each of these waits for a result, and has its heading.
    downtime_actions: Sequence[tuple[DowntimeAction, str]]
    # The player has replied to the result of each of these, and waits for an answer.
    replied_to: Sequence[ShownAction]

    @property
    def awaits_player(self) -> bool:
        """Whether staff have asked about all that waits, and have had no reply."""
        if self.waiting is None or self.notices or self.loaded.character.has_question:
            return False
        if self.downtime_actions:
            return False
        since = self.waiting.since
        asked = {c.entry_id for c in self.loaded.comments if c.from_staff and c.made_at > since}
        return ({entry.id for entry in self.waiting_entries} or {None}) <= asked

    @cached_property
    def why_left_to_others(self) -> str:
        return why_left_to_others(self.loaded)

    def with_known_names(self, comments: Iterable[ShownComment]) -> tuple[ShownComment, ...]:
        return tuple(replace(c, who=self.known_as.get(c.who, c.who)) for c in comments)

    @cached_property
    def carry_over(self) -> CarryOver:
        return rebuilds.carry_over(self.loaded)

    @property
    def is_applying(self) -> bool:
        return self.loaded.character.state == State.APPLYING

    @property
    def awaits_verdict(self) -> bool:
        return self.is_applying or self.loaded.character.state == State.SUBMITTED

    @property
    def version(self) -> str:
        return snapshots.character_version(self.loaded)

    @property
    def waiting_entries(self) -> tuple[Entry, ...]:
        return () if self.loaded.why_frozen else self.loaded.build.waiting

    @property
    def replied_results(self) -> list[tuple[ShownAction, tuple[ShownComment, ...]]]:
        return [
            (action, self.with_known_names(thread_about(self.loaded, action.id)))
            for action in self.replied_to
        ]

    @property
    def comments(self) -> tuple[ShownComment, ...]:
        """Comments on a waiting item or a result are left out, since they are shown beside it."""
        beside_items = {entry.id for entry in self.waiting_entries}
        beside_items |= {action.id for action in self.replied_to}
        return self.with_known_names(all_comments_shown(self.loaded, leaving_out=beside_items))

    @cached_property
    def changes_since_review(self) -> list[snapshots.TextChange]:
        return snapshots.changes_between(
            self.last_reviewed or {}, snapshots.take_snapshot(self.loaded)
        )

    @property
    @abstractmethod
    def summary(self) -> list[tuple[str, str]]:
        """Return the whole character as a few lines, each with its heading."""

    @cached_property
    def problems(self) -> list[str]:
        loaded = self.loaded
        recheck = loaded.engine.recheck.problems_under
        found = recheck(loaded.build, loaded.book) if self.is_applying else loaded.sheet.problems
        return [problem.message for problem in found]

    @property
    def past_in_words(self) -> str:
        """Say what a character that asks to join has earned and spent."""
        xp, name = self.loaded.sheet.xp, self.loaded.engine.xp_name
        refunded = f"{xp.refunded} refunded, " if xp.refunded else ""
        return f"{xp.awarded} {name} awarded, {refunded}{xp.spent} spent and {xp.unspent} unspent"

    @property
    def differences_on_joining(self) -> list[str]:
        """List the prices, homebrew and exceptions in which an applicant's former rules differ."""
        character, build = self.loaded.character, self.loaded.build
        came_from = Dossier.get_or_unsaved(character.ruleset.campaign, character).came_from
        differences = (
            moves.homebrew_differences(came_from, build, character.ruleset) if came_from else []
        )
        excused = {e.note: e.reason for e in build.history if e.kind == WAIVER and e.level}
        return [
            *self.loaded.engine.recheck.price_differences(build, self.loaded.book),
            *(problem.message for problem in differences),
            *(f"It had an exception, which has ended: {w} ({why})." for w, why in excused.items()),
        ]


def desk_cards(
    campaign: Campaign,
    loaded: Sequence[LoadedCharacter],
    queue: Mapping[UUID, Waiting],
    taken: Mapping[UUID, Taken],
) -> list[Card]:
    card = campaign_games()[campaign.ruleset.game].desk_card
    players = Players(campaign)
    known_as = dict(campaign.members.values_list("user__username", "name"))
    dossiers = campaign.dossiers.filter(character__in=[each.character.pk for each in loaded])
    reviewed = dict(dossiers.values_list("character", "last_reviewed"))
    notices = defaultdict(list)
    seen_as_staff = [each.character.pk for each in loaded if each.as_staff]
    for notice in StaffNotice.objects.filter(
        ruleset=campaign.ruleset_id, character__in=seen_as_staff
    ):
        notices[notice.character_id].append(notice)
    acted = [pk for pk in seen_as_staff if pk in queue and DOWNTIME in queue[pk].kinds]
    actions = unanswered_by_character(campaign, acted)
    loaded = with_comments(loaded)
    asked = [c.entry_id for each in loaded for c in each.comments if c.awaits_answer and c.entry_id]
    replied_to = released_by_character(campaign, asked)
    return [
        card(
            each,
            players.label_of(each.character),
            reviewed.get(each.character.pk),
            notices[each.character.pk],
            queue.get(each.character.pk),
            taken.get(each.character.pk),
            known_as,
            actions[each.character.pk],
            replied_to[each.character.pk],
        )
        for each in loaded
    ]


def next_to_answer(cards: Sequence[Card]) -> Card | None:
    """Choose the card that comes open: the oldest that the viewer has taken or can get on with."""

    def rank(card: Card) -> tuple[bool, bool, bool]:
        return not card.loaded.as_staff, card.awaits_player, card.taken is None

    free = (card for card in cards if card.taken is None or card.taken.by_viewer)
    return min(free, key=rank, default=None)
