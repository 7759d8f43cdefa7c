"""Who is at a game, and whether their paper is current."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.core.cache import caches
from django.db.models import Q, QuerySet, prefetch_related_objects

from campaigns.in_play import earning_characters, played_ids
from campaigns.models import Member
from campaigns.models.nights import CheckIn, GameNight
from campaigns.nights.awarding import Paid, awarded_so_far, refuse_if_cancelled
from campaigns.slips.players import Player, Players, players_characters
from characters.loading import Access, with_entries
from characters.models import Character
from characters.paper.codes import paper_code
from rulesapp.engine.problems import Refused
from rulesapp.text.names import fold_name


@dataclass(frozen=True, slots=True)
class Guest:
    character: Character
    # An NPC has no player, and nor has a ready-made that nobody has taken.
    player: Player | None
    is_unclaimed: bool
    code: str
    check_in: CheckIn | None
    awarded: Paid | None
    is_played: bool

    def names(self) -> list[str]:
        return [self.character.name, *(self.player.names if self.player else ())]


def characters_known_to(member: Member) -> QuerySet[Character]:
    """Even an NPC's name may be a secret, so a Door knows only the players' characters."""
    return member.campaign.characters if member.is_staff else players_characters(member.campaign)


def list_guests(game: GameNight, member: Member) -> list[Guest]:
    """List by player everyone who could come, and anyone who came and has since retired."""
    campaign = member.campaign
    check_ins = {each.character_id: each for each in game.check_ins.all()}
    listed = Q(pk__in=earning_characters(campaign)) | Q(pk__in=game.check_ins.values("character"))
    characters = list(characters_known_to(member).filter(listed).select_related("ruleset"))
    players = Players(campaign)
    awarded = awarded_so_far(game) if member.is_staff else {}
    played = played_ids(campaign)
    guests = [
        Guest(
            character=each,
            player=players.player_of(each),
            is_unclaimed=players.is_unclaimed(each),
            code=code,
            check_in=check_ins.get(each.pk),
            awarded=awarded.get(each.pk),
            is_played=each.pk in played,
        )
        for each, code in zip(characters, _paper_codes(characters, member), strict=True)
    ]
    return sorted(guests, key=_sort_key)


def count_players_to_come(everyone: Sequence[Guest]) -> int:
    """A player is here if any of their characters is checked in."""
    here = {guest.player for guest in everyone if guest.check_in}
    return len({guest.player for guest in everyone if guest.player} - here)


def check_in(game: GameNight, character: Character, *, scanned: str = "") -> None:
    """Call this and `undo_check_in` with the campaign locked."""
    refuse_if_cancelled(game)
    if not earning_characters(game.campaign).filter(pk=character.pk).exists():
        raise Refused("frozen", f"{character.name} is not in play, so cannot be checked in.")
    paper = {"scanned": scanned} if scanned else {}
    game.check_ins.update_or_create(character=character, defaults=paper)
    game.advance_revision()


def undo_check_in(game: GameNight, character: Character, *, by: Member) -> None:
    if character.pk in awarded_so_far(game):
        if not by.is_staff:
            raise Refused("awarded", f"Only a {character.engine.staff_title} can undo this now.")
        message = f"{character.name} has {character.engine.xp_unit} for this game."
        raise Refused("awarded", f"{message} Reverse that first.")
    game.check_ins.filter(character=character).delete()
    game.advance_revision()


def _paper_codes(characters: Sequence[Character], member: Member) -> list[str]:
    """Codes are cached, since each costs a whole sheet and every tap redraws the list."""
    cache = caches["paper_codes"]
    # No secret goes into a code, so each is read as its player reads it.
    viewers = [Access(each, member.user, as_staff=False) for each in characters]
    codes: dict[str, str] = cache.get_many([_cache_key(viewer) for viewer in viewers])
    missing = with_entries([viewer for viewer in viewers if _cache_key(viewer) not in codes])
    prefetch_related_objects([loaded.character for loaded in missing], "kit")
    fresh = {_cache_key(loaded): paper_code(loaded) for loaded in missing}
    cache.set_many(fresh, timeout=None)
    codes |= fresh
    return [codes[_cache_key(viewer)] for viewer in viewers]


def _cache_key(viewer: Access) -> str:
    return f"paper-code-{viewer.character.pk}-{viewer.revision}"


def _sort_key(guest: Guest) -> tuple[bool, str, bool, str, UUID]:
    player, character = guest.player, guest.character
    known_as = fold_name(player.name) if player else ""
    return not player, known_as, not guest.is_played, fold_name(character.name), character.pk
