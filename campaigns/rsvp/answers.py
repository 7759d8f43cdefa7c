"""Who has said that they are coming to a game, and as whom."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.in_play import earners_played_first
from campaigns.models import Member
from campaigns.models.nights import GameNight
from campaigns.models.rsvp import Rsvp
from campaigns.nights.awarding import refuse_if_cancelled
from campaigns.slips.players import Player, PlayerKey, Players
from rulesapp.engine.problems import Refused
from rulesapp.text.names import list_in_words


@dataclass(frozen=True, slots=True)
class Playable:
    pk: UUID
    name: str


@dataclass(frozen=True, slots=True)
class Answer:
    player: Player
    # The one that they play comes first.
    characters: Sequence[Playable]
    # This is None until they say.
    coming: bool | None = None
    chosen: UUID | None = None

    @property
    def character(self) -> Playable | None:
        """If the one that they named has died, left or been rebuilt, it is the one they play."""
        named = (each for each in self.characters if each.pk == self.chosen)
        return next(named, self.characters[0] if self.characters else None)

    @property
    def brings(self) -> UUID | None:
        return self.character.pk if self.coming and self.character else None

    @property
    def other_characters(self) -> list[Playable]:
        return [each for each in self.characters if each != self.character]

    def names(self) -> list[str]:
        return [*self.player.names, *(each.name for each in self.characters)]


@dataclass(frozen=True, slots=True)
class Arrival:
    # This is empty if the game was awarded without their being checked in.
    checked_in_as: str


def answers_by_player(
    game: GameNight, players: Players, of: Collection[PlayerKey] | None = None
) -> dict[PlayerKey, Answer]:
    """Every member is here, and everyone who is named on a slip, whether or not they answered.

    With `of`, only those players are read.
    """
    earners, rsvps = earners_played_first(game.campaign), _standing(game)
    if of is not None:
        users = [key for key in of if isinstance(key, int)]
        unclaimed = [pk for pk, key in players.unclaimed.items() if key in of]
        earners = earners.filter(Q(owner__in=users) | Q(pk__in=unclaimed))
        rsvps = rsvps.filter(
            Q(member__user__in=users) | Q(character__owner__in=users) | Q(character__in=unclaimed)
        )
    playable = defaultdict(list)
    for pk, owner, name in earners.values_list("pk", "owner", "name"):
        playable[players.key_of(pk, owner)].append(Playable(pk, name))
    columns = ("member__user", "character", "character__owner", "coming")
    said = {
        user or players.key_of(character, owner): (coming, character)
        for user, character, owner, coming in rsvps.values_list(*columns)
    }
    return {
        key: Answer(player, playable[key], *said.get(key, (None, None)))
        for key, player in players.by_key.items()
        if of is None or key in of
    }


def coming_ids(game: GameNight, players: Players) -> set[UUID]:
    """Return the characters that players have said they will bring."""
    answers = answers_by_player(game, players).values()
    return {each.character.pk for each in answers if each.coming and each.character}


def own_answer(game: GameNight, member: Member) -> Answer:
    """This reads nothing of the other players, so it is quick in a campaign of any size."""
    own = earners_played_first(member.campaign).filter(owner=member.user_id)
    characters = [Playable(*row) for row in own.values_list("pk", "name")]
    said = _standing(game).filter(_is_by(member)).values_list("coming", "character").last()
    return Answer(Player(member.user_id, member.name), characters, *(said or (None, None)))


def own_arrival(game: GameNight, member: Member) -> Arrival | None:
    """Return None until they are checked in or the game is awarded. Then nothing is left to ask."""
    if game.is_to_come:
        return None
    own = member.campaign.characters.filter(owner=member.user_id)
    names = game.check_ins.filter(character__in=own).values_list("character__name", flat=True)
    arrival = Arrival(list_in_words(sorted(names)) if names else "")
    return arrival if arrival.checked_in_as or game.is_awarded else None


def next_game_revision(member: Member) -> object:
    """This changes with what the member's home page shows of the next game, and nothing else."""
    games = member.campaign.games.up_to_the_next()
    shown = [(game.pk, game.edits, game.is_to_come) for game in games]
    on = (game for game in games if not game.cancelled)
    return shown, [own_arrival(game, member) or own_answer(game, member) for game in on]


def record_answer(game: GameNight, of: Answer, *, coming: bool, character: UUID | None) -> None:
    """Replace that player's answer. Call it with the campaign locked."""
    refuse_if_cancelled(game)
    if game.is_over:
        raise Refused("over", "This game is over.")
    theirs = [each.pk for each in of.characters]
    if character and character not in theirs:
        raise Refused("changed", "That character is no longer in play. Reload the page.")
    user = of.player.key if isinstance(of.player.key, int) else None
    member = game.campaign.members.filter(user=user).first()
    game.rsvps.filter(_is_by(member) if member else Q(member=None, character__in=theirs)).delete()
    game.rsvps.create(day=game.day, member=member, character_id=character, coming=coming)
    game.advance_revision()


def _standing(game: GameNight) -> QuerySet[Rsvp]:
    """The latest comes last. One given for a character that has left went with that character."""
    is_known = Q(member__isnull=False) | Q(character__ruleset=game.campaign.ruleset_id)
    return game.rsvps.filter(is_known, day=game.day).order_by("made_at", "pk")


def _is_by(member: Member) -> Q:
    """Staff may have answered for them before they claimed their character."""
    return Q(member=member) | Q(member=None, character__owner=member.user_id)
