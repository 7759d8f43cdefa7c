"""Works out who would get a rumour, and which secrets that could give away. It writes nothing."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaigns.in_play import earners_played_first
from campaigns.models import Campaign, Member
from campaigns.roster.asking import who_has
from campaigns.slips.players import PlayerKey, Players, players_characters
from characters.models import Character, EntryRow
from rulesapp.engine.builds import Entry
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.names import fold_name
from rulesapp.text.ranking import telling_words
from rulesapp.text.words import split_words, stem_of

# A shorter word of a secret's detail, such as "old", would be found in most texts.
SHORTEST_TELLING_WORD = 4


class Recipient(NamedTuple):
    # This is None for a member who has no character in play, and gets an announcement in person.
    character_id: UUID | None
    name: str
    player: str
    player_key: PlayerKey
    user_id: int | None


@dataclass
class Matching:
    """How the cast answers a roster query, by the sheets that the players see and with secrets."""

    on_their_sheets: set[UUID] = field(default_factory=set)
    # For each character that matches only through a secret, these are the words for it.
    only_by_secret: dict[UUID, str] = field(default_factory=dict)
    but_for_a_secret: set[UUID] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    @property
    def with_secrets(self) -> set[UUID]:
        return (self.on_their_sheets - self.but_for_a_secret) | self.only_by_secret.keys()


def reachable_characters(campaign: Campaign) -> QuerySet[Character]:
    """These are the players' characters in play, claimed or not. The one played comes first."""
    return earners_played_first(campaign).filter(pk__in=players_characters(campaign).values("pk"))


def list_reachable(campaign: Campaign) -> list[Recipient]:
    players = Players(campaign)
    return [
        Recipient(c.pk, c.name, players.label_of(c), players.key_of(c.pk, c.owner_id), c.owner_id)
        for c in reachable_characters(campaign).only("name", "owner")
    ]


def match_query(member: Member, query: str) -> Matching:
    answer = who_has(member, query)
    return Matching(
        on_their_sheets=answer.without_secrets,
        only_by_secret={
            pk: ", ".join(match.words for match in matches if match.secret)
            for pk, matches in answer.matches.items()
            if pk not in answer.without_secrets
        },
        but_for_a_secret=answer.without_secrets - answer.matches.keys(),
        notes=answer.notes,
    )


def once_for_each_player(recipients: list[Recipient]) -> list[Recipient]:
    firsts: dict[PlayerKey, Recipient] = {}
    for each in recipients:
        firsts.setdefault(each.player_key, each)
    return list(firsts.values())


def members_left_out(sender: Member, recipients: list[Recipient]) -> list[Recipient]:
    reached = {sender.user_id, *(each.user_id for each in recipients)}
    members = sender.campaign.members.values_list("user", "name")
    return [Recipient(None, name, "", user, user) for user, name in members if user not in reached]


def by_name(recipients: list[Recipient]) -> list[Recipient]:
    return sorted(recipients, key=lambda each: (fold_name(each.name), str(each.character_id)))


def secrets_named_in(
    text: str, sender: Member, character_ids: Collection[UUID | None]
) -> list[tuple[UUID, str]]:
    """List the recipients' secrets whose name, or a word of whose detail, is in the text."""
    campaign, words = sender.campaign, _stems(split_words(text))
    if not campaign.engine.secrets:
        return []  # What such a game hides is rolls, which no text could name.
    book, found = rulebook_for(campaign.ruleset), []
    secrets = EntryRow.objects.filter(hidden_in=campaign.ruleset_id)
    # A warning about the sender's own character would itself give the secret away.
    rows = secrets.exclude(character__owner=sender.user_id).order_by("character", "position")
    for pk, kind, key, detail, level in rows.values_list(
        "character", "kind", "key", "detail", "level"
    ):
        if pk not in character_ids:
            continue
        entry = Entry(kind, key, detail, level)
        telling = _stems(w for w in telling_words(detail) if len(w) >= SHORTEST_TELLING_WORD)
        name = book.catalogue.by_kind[kind][key].name
        if telling & words or _stems(split_words(name)) <= words:
            found.append((pk, campaign.engine.wording.entry_title(book, entry)))
    return found


def _stems(words: Iterable[str]) -> set[str]:
    return set(map(stem_of, words))
