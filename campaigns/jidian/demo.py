"""Ji Dian's sample campaign, with something in every state."""

from dataclasses import replace
from itertools import cycle
from typing import Any

from campaigns import demo
from campaigns.jidian.decisions import approve_items
from campaigns.models import Member
from campaigns.review.decisions import Remark
from characters.forms import item_version
from characters.jidian.archetypes import archetypes
from characters.jidian.loading import book_of, load
from characters.loading import AnyLoadedCharacter
from characters.models import Character
from characters.play.records import add_kit
from characters.saving import save_character
from characters.story import Story
from rulesapp.engine.builds import Build, Entry
from rulesapp.jidian.game import ENGINE
from rulesapp.jidian.play.kit import ITEM
from rulesapp.jidian.purchases import approval, creation
from rulesapp.jidian.purchases.levelling import Levelling
from rulesapp.jidian.sheet import secrets
from rulesapp.jidian.terms import Kind

STAGES = ("approved", "submitted", "asking", "sent back", "approved", "submitted", "draft")


class Demo(demo.Demo):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._book = book_of(self.campaign.ruleset)
        self._starts = list(archetypes().values())
        self._approved = [self._as_approved(start.build) for start in self._starts]
        self._asking: list[Character] = []

    def add_character(self, member: Member, number: int) -> None:
        if told := self.script["leads"].get(member.user.username):
            self._add_lead(member, number, told)
            return
        index, stage = number % len(self._starts), STAGES[number % len(STAGES)]
        start = self._starts[index]
        story = Story(self.made_up_name("characters", number), start.concept)
        # Stored as approval would leave it, in one write: there may be thousands.
        if stage in ("approved", "asking"):
            character = self.enrol(member, number, story, self._approved[index])
            self._asking += [character] if stage == "asking" else []
        else:
            draft = creation.as_draft(self._book, start.build)
            self.take_to(stage, self.enrol(member, number, story, draft))

    def _as_approved(self, build: Build) -> Build:
        sheet = ENGINE.evaluate(self._book, creation.as_draft(self._book, build))
        for entry in sheet.build.waiting:
            sheet = ENGINE.evaluate(self._book, approval.approve_item(sheet, entry))
        return ENGINE.creation.finish_creation(sheet)

    def _add_lead(self, member: Member, number: int, told: dict[str, Any]) -> None:
        build = archetypes()[told["start"]].build
        if "secrets" in told:
            kept = (entry for entry in build.creation if entry.kind != Kind.HITCH)
            build = replace(build, creation=(*kept, Entry(Kind.HITCH, "amnesia")))
        draft = creation.as_draft(self._book, build)
        character = self.enrol(member, number, Story(**told["story"]), draft)
        self.take_to("approved", character)
        loaded = load(character.pk, self.staff)
        for secret in told.get("secrets", []):
            choice = Entry(Kind.HITCH, secret["key"], secret.get("detail", ""))
            loaded = save_character(
                loaded, hidden=secrets.choose_secret(loaded.sheet, loaded.hidden, choice)
            )
        self.add_notes(character, told)
        _add_kit(character, told)

    def with_items_approved(self, loaded: AnyLoadedCharacter) -> AnyLoadedCharacter:
        waiting = loaded.build.waiting
        return approve_items(loaded, {e.id: Remark(item_version(e)) for e in waiting if e.id})

    def play(self) -> None:
        for character, contact in zip(self._asking, cycle(self.about["contacts"]), strict=False):
            assert character.owner is not None
            loaded = load(character.pk, character.owner)
            for choice in (Entry(Kind.SKILL, "knitting"), Entry(Kind.BOON, "contacts", contact)):
                loaded = save_character(loaded, build=Levelling(loaded.sheet).choose(choice))
        for name, told in self.script["scenes"].items():
            cast = self.campaign.characters.filter(owner__username__in=told["players"])
            self.campaign.scenes.create(name=name).cast.set(cast)


def _add_kit(character: Character, told: dict[str, Any]) -> None:
    items = map(ITEM.validate_python, told["kit"])
    add_kit(character, [item.model_dump(mode="json") for item in items])
