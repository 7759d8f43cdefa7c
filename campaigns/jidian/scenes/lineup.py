"""Who stands in a scene, and who could."""

from typing import NamedTuple

from django.db.models import Sum
from django.http import HttpRequest

from campaigns.access import revision_of_characters
from campaigns.cast import NPC, OUT_OF_PLAY, CastLine, list_cast
from campaigns.models import Member
from campaigns.models.scenes import Scene
from campaigns.slips.players import Players
from characters.http import search_text
from characters.jidian.play.actors import Actor
from characters.jidian.play.marking import with_marks_and_kit
from characters.loading import load_as_staff
from rulesapp.text.name_search import find_by_name
from rulesapp.text.names import fold_name

MOST_OFFERED = 24


class LineupPlace(NamedTuple):
    actor: Actor
    player: str


class Candidates(NamedTuple):
    ticked: list[CastLine]
    found: list[CastLine]
    sought: str
    is_long: bool

    @property
    def shown(self) -> list[tuple[CastLine, bool]]:
        offered = self.found[:MOST_OFFERED]
        return [(line, True) for line in self.ticked] + [(line, False) for line in offered]

    @property
    def left_out(self) -> int:
        return max(0, len(self.found) - MOST_OFFERED)


def places_by_initiative(member: Member, scene: Scene, players: Players) -> list[LineupPlace]:
    actors = map(Actor, with_marks_and_kit(load_as_staff(scene.characters, member.user)))
    return [
        LineupPlace(actor, players.label_of(actor.character))
        for actor in sorted(actors, key=lambda actor: actor.turn)
    ]


def find_candidates(
    request: HttpRequest, member: Member, players: Players, scene: Scene | None = None
) -> Candidates:
    """The campaign's own come last. The request says which are ticked, and what is sought."""
    characters = member.campaign.characters
    others = characters.exclude(pk__in=scene.cast.all()) if scene else characters
    cast = list_cast(member.campaign, others, players=players)
    addable = [line for line in cast if line.state not in OUT_OF_PLAY]
    addable.sort(key=lambda line: (line.keeper == NPC, fold_name(line.name)))
    sought, ids = search_text(request, "find"), set(request.GET.getlist("cast"))
    ticked = [line for line in addable if str(line.id) in ids]
    found = find_by_name(
        [line for line in addable if str(line.id) not in ids], sought, CastLine.names
    )
    return Candidates(ticked, found, sought, is_long=bool(sought) or len(addable) > MOST_OFFERED)


def scene_revision(member: Member, scene: Scene) -> str:
    marks = scene.characters.aggregate(sum=Sum("play_revision__number"))["sum"]
    return f"{scene.revision}-{marks}-{revision_of_characters(member)}"
