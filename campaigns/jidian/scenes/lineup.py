"""Who stands in a scene, and who could."""

from typing import NamedTuple

from django.db.models import Sum

from campaigns.access import revision_of_characters
from campaigns.models import Member
from campaigns.models.scenes import Scene
from campaigns.slips.players import Players
from characters.jidian.play.actors import Actor
from characters.jidian.play.marking import with_marks_and_kit
from characters.loading import load_as_staff
from characters.models import Character, State
from rulesapp.text.names import fold_name


class LineupPlace(NamedTuple):
    actor: Actor
    player: str


def places_by_initiative(member: Member, scene: Scene, players: Players) -> list[LineupPlace]:
    actors = map(Actor, with_marks_and_kit(load_as_staff(scene.characters, member.user)))
    return [
        LineupPlace(actor, players.label_of(actor.character))
        for actor in sorted(actors, key=lambda actor: actor.turn)
    ]


def addable_characters(
    member: Member, players: Players, scene: Scene | None = None
) -> list[tuple[Character, str]]:
    """Each comes with its player's name, and the campaign's own come last."""
    found = member.campaign.characters.filter(archived=False).only("name", "owner", "state")
    found = found.exclude(state__in=[State.RETIRED, State.APPLYING])
    if scene:
        found = found.exclude(pk__in=scene.cast.all())
    ordered = sorted(found, key=lambda each: (players.is_npc(each), fold_name(each.name)))
    return [(each, players.label_of(each)) for each in ordered]


def scene_revision(member: Member, scene: Scene) -> str:
    marks = scene.characters.aggregate(sum=Sum("play_revision__number"))["sum"]
    return f"{scene.revision}-{marks}-{revision_of_characters(member)}"
