"""Ji Dian's sample campaign, with something in every state."""

from dataclasses import replace
from itertools import cycle
from typing import Any

from campaigns import demo
from campaigns.jidian.downtime_demo import add_downtimes
from campaigns.models import Member
from campaigns.notes.demo import add_plot_note
from campaigns.purses.demo import add_dealings
from characters.jidian.archetypes import archetypes
from characters.jidian.loading import book_of, load
from characters.kit.changes import add_to_kit
from characters.models import Character
from characters.saving import save_character
from characters.story import Story
from rulesapp.engine.builds import Entry
from rulesapp.jidian.play.kit import ITEM
from rulesapp.jidian.purchases import creation
from rulesapp.jidian.purchases.levelling import Levelling
from rulesapp.jidian.sheet import secrets
from rulesapp.jidian.terms import Kind

STAGES = ("approved", "submitted", "asking", "sent back", "approved", "submitted", "draft")


class Demo(demo.Demo):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._book = book_of(self.campaign.ruleset)
        self._starts = list(archetypes().values())
        self._drafts = [creation.as_draft(self._book, start.build) for start in self._starts]
        # There may be thousands of characters, so each start is approved only once.
        self._approved = [self.as_approved(draft) for draft in self._drafts]
        self._asking: list[Character] = []

    def add_character(self, member: Member, number: int) -> None:
        if details := self.script["leads"].get(member.user.username):
            self._add_lead(member, number, details)
            return
        index, stage = number % len(self._starts), STAGES[number % len(STAGES)]
        start = self._starts[index]
        story = Story(self.made_up_name("characters", number), start.concept, gear=start.gear)
        if stage in ("approved", "asking"):
            character = self.create_character_for(member, number, story, self._approved[index])
            self._asking += [character] if stage == "asking" else []
            add_to_kit(character, start.arms, approved=True)
        else:
            character = self.create_character_for(member, number, story, self._drafts[index])
            add_to_kit(character, start.arms)
            self.advance_to(stage, character)

    def _add_lead(self, member: Member, number: int, details: dict[str, Any]) -> None:
        build = archetypes()[details["start"]].build
        if "secrets" in details:
            kept = (entry for entry in build.creation if entry.kind != Kind.HITCH)
            build = replace(build, creation=(*kept, Entry(Kind.HITCH, "amnesia")))
        draft = creation.as_draft(self._book, build)
        character = self.create_character_for(member, number, Story(**details["story"]), draft)
        self.advance_to("approved", character)
        loaded = load(character.pk, self.staff)
        for secret in details.get("secrets", []):
            choice = Entry(Kind.HITCH, secret["key"], secret.get("detail", ""))
            hidden = secrets.choose_secret(loaded.sheet, loaded.hidden, choice)
            loaded = save_character(loaded, hidden=hidden)
        self.add_notes(character, details)
        items = map(ITEM.validate_python, details["kit"])
        add_to_kit(character, [item.model_dump(mode="json") for item in items], approved=True)

    def add_events(self) -> None:
        add_plot_note(self.campaign, self.staff)
        add_dealings(self.campaign)
        for character, contact in zip(self._asking, cycle(self.about["contacts"]), strict=False):
            assert character.owner is not None
            loaded = load(character.pk, character.owner)
            for choice in (Entry(Kind.SKILL, "knitting"), Entry(Kind.BOON, "contacts", contact)):
                loaded = save_character(loaded, build=Levelling(loaded.sheet).choose(choice))
        for name, details in self.script["scenes"].items():
            cast = self.campaign.characters.filter(owner__username__in=details["players"])
            self.campaign.scenes.create(name=name).cast.set(cast)
        add_downtimes(self.campaign, self.staff)
