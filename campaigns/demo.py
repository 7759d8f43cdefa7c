"""A sample campaign, made through the same code as a real one. Each game fills its own."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User

from campaigns.awards import giving
from campaigns.in_play import earning_characters
from campaigns.members import membership
from campaigns.models import Campaign, Dossier, Listing, Member, Role
from campaigns.models.nights import CheckIn
from campaigns.nights.awarding import award_game
from campaigns.notes.records import add_notes
from campaigns.review import decisions
from campaigns.review.snapshots import character_version
from campaigns.rsvp.demo import add_answers
from campaigns.rumours.demo import send_rumours
from characters.lifecycle import changes
from characters.loading import load_character
from characters.models import Character, State
from characters.saving import create_character, save_character
from characters.story import Story
from rulesapp.catalogue.fixture_files import read_fixture
from rulesapp.engine.builds import Build, Status
from rulesapp.registry import PACKAGES
from rulesapp.rulebooks import rulebook_for


class Demo(ABC):
    def __init__(self, game: str, account: Callable[[str], User]) -> None:
        self._account = account
        self._names = read_fixture("demo/names")
        self.script = read_fixture(f"demo/{PACKAGES[game]}")
        self.about = about = self.script["campaign"]
        self.staff = account(about["staff"])
        found = Campaign.objects.filter(slug=about["slug"]).first()
        self._is_new = found is None
        self.campaign = found or membership.create_campaign(
            by=self.staff,
            name=about["name"],
            known_as=about["known_as"],
            game=game,
            slug=about["slug"],
        )

    @abstractmethod
    def add_character(self, member: Member, number: int) -> None: ...

    @abstractmethod
    def add_events(self) -> None:
        """Add what has happened in a new campaign, once its games have been awarded."""

    @property
    def players(self) -> int:
        return self.campaign.members.filter(
            user__username__regex=rf"^{self.about['players']}[0-9]+$"
        ).count()

    def fill(self, characters: int) -> None:
        members = set(self.campaign.members.values_list("user", flat=True))
        for number in range(1, characters + 1):
            user = self._account(f"{self.about['players']}{number}")
            if user.pk not in members:
                name = self.made_up_name("players", number)
                self.add_character(self.campaign.members.create(user=user, name=name), number)
        if self._is_new:
            self.campaign.description = self.about["description"]
            self.campaign.save()
            self.campaign.ruleset.set_time_zone(settings.TIME_ZONE)
            for title, details in self.script["games"].items():
                self._add_game(title=title, **details)
            self.add_events()
            add_answers(self.campaign)
            send_rumours(self.campaign.members.get(user=self.staff), self.script["rumours"])

    def add_door(self, user: User) -> None:
        details = {"name": self.made_up_name("players", 0), "role": Role.DOOR}
        self.campaign.members.get_or_create(user=user, defaults=details)

    def made_up_name(self, kind: str, number: int) -> str:
        given, family = self._names[kind]["given"], self._names[kind]["family"]
        turn, index = divmod(number, len(given))
        lap = turn // len(family)
        name = f"{given[index]} {family[(index + turn) % len(family)]}"
        return f"{name} {lap + 1}" if lap else name

    def create_character_for(
        self, member: Member, number: int, story: Story, build: Build
    ) -> Character:
        user, campaign = member.user, self.campaign
        character = create_character(
            by=user, owner=user, ruleset=campaign.ruleset, story=story, build=build
        )
        listing = Listing.values[number % len(Listing.values)]
        Dossier.objects.create(campaign=campaign, character=character, listing=listing)
        return character

    def advance_to(self, stage: str, character: Character) -> None:
        """Take a draft to "submitted", "sent back" or "approved", or leave it a "draft"."""
        assert character.owner is not None
        if stage != "draft":
            changes.finish_creation(load_character(character.pk, character.owner))
        if stage == "sent back":
            loaded, comment = load_character(character.pk, self.staff), self.about["sent_back"]
            decisions.send_back(loaded, character_version(loaded), comment=comment, remarks={})
        elif stage == "approved":
            loaded = load_character(character.pk, self.staff)
            save_character(loaded, build=self.as_approved(loaded.build), state=State.APPROVED)

    def as_approved(self, draft: Build) -> Build:
        engine, book = self.campaign.engine, rulebook_for(self.campaign.ruleset)
        creation = tuple(replace(entry, status=Status.APPROVED) for entry in draft.creation)
        sheet = engine.evaluate(book, replace(draft, creation=creation))
        return engine.creation.finish_creation(sheet)

    def add_notes(self, character: Character, details: dict[str, Any]) -> None:
        texts = [(character, note["text"]) for note in details.get("notes", [])]
        add_notes(self.campaign, texts, by=self.staff)

    def _add_game(self, *, weeks: int, **details: str) -> None:
        """A past game has its XP, and tonight's has its first arrivals."""
        day = self.campaign.ruleset.today() + timedelta(weeks=weeks)
        game = self.campaign.games.create(day=day, **details)
        earners = earning_characters(self.campaign).order_by("owner")
        if weeks < 0:
            usual = giving.usual_award(self.campaign)
            amounts = dict.fromkeys(earners.values_list("pk", flat=True), usual)
            award_game(game, amounts, by=self.staff)
        elif weeks == 0:
            CheckIn.objects.bulk_create(
                CheckIn(game=game, character=c) for c in list(earners)[2::4]
            )
