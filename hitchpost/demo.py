"""A sample campaign, made through the same code as a real one, with something in every state."""

from dataclasses import replace
from datetime import timedelta
from itertools import cycle
from uuid import UUID, uuid4

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import transaction
from django.utils.timezone import localdate

from campaigns import awards, decisions, membership, moves
from campaigns.games.awarding import award_game
from campaigns.jidian.decisions import approve_items
from campaigns.models import Campaign, Dossier, Listing, StaffNote
from campaigns.models.games import CheckIn
from campaigns.snapshots import character_version
from characters import lifecycle
from characters.forms import item_version
from characters.jidian.archetypes import archetypes
from characters.jidian.loading import Loaded, book_of, load
from characters.saving import create, save
from characters.story import Story
from hitchpost.accounts.names import find_user
from rulesapp.builds import Build, Entry
from rulesapp.fixture_files import read_fixture
from rulesapp.jidian import creation, secrets
from rulesapp.jidian.levelling import Levelling
from rulesapp.jidian.terms import Kind

SLUG = "demo"
# Tells the demo's own accounts from real ones of the same name, which must never be touched.
MARK = "Hitchpost demo"
STAGES = ("approved", "submitted", "asking", "sent back", "approved", "submitted", "draft")


@transaction.atomic
def add_demo(*, password: str, characters: int) -> int:
    """Run again, it sets the password and adds only missing players. Says how many there are."""
    demo = Demo(make_password(password))
    for number in range(1, characters + 1):
        demo.add_player(number)
    if demo.is_new:
        demo.play_a_season()
    User.objects.filter(last_name=MARK).update(password=demo.password)
    return demo.campaign.members.filter(user__last_name=MARK).exclude(user=demo.spinner).count()


class Demo:
    def __init__(self, password: str) -> None:
        self.password = password
        self.cast = read_fixture("demo")
        self.spinner = self._account("spinner")
        self._account("outsider")
        found = Campaign.objects.filter(slug=SLUG).first()
        self.is_new = found is None
        self.campaign = found or membership.found(
            by=self.spinner, name="Dock Nine", known_as="Imre Vance", pk=uuid4(), slug=SLUG
        )
        self.book = book_of(self.campaign.ruleset)
        self.asking: list[UUID] = []

    def _account(self, name: str) -> User:
        user = find_user(name)
        if user and user.last_name != MARK:
            raise CommandError(f"a real account is called {name}, so the demo cannot be added.")
        return user or User.objects.create(username=name, password=self.password, last_name=MARK)

    def add_player(self, number: int) -> None:
        user = self._account(f"player{number}")
        if self.campaign.members.filter(user=user).exists():
            return
        member = membership.join(self.campaign, user, known_as=self._name("players", number))
        starts = list(archetypes().values())
        archetype = starts[number % len(starts)]
        story = Story(self._name("characters", number), archetype.concept)
        build = archetype.build
        if told := self.cast["leads"].get(user.username):
            story, build = Story(**told["story"]), _lead(archetypes()[told["start"]].build, told)
        character = create(
            by=user,
            owner=user,
            ruleset=self.campaign.ruleset,
            story=story,
            build=creation.as_draft(self.book, build),
        )
        moves.play_if_first(member, character)
        listing = Listing.values[number % len(Listing.values)]
        Dossier.objects.create(campaign=self.campaign, character=character, listing=listing)
        self._advance(
            load(character.pk, user), "approved" if told else STAGES[number % len(STAGES)]
        )
        if told:
            self._keep_secrets(character.pk, told)

    def _name(self, kind: str, number: int) -> str:
        given, family = self.cast[kind]["given"], self.cast[kind]["family"]
        turn, index = divmod(number, len(given))
        lap = turn // len(family)
        name = f"{given[index]} {family[(index + turn) % len(family)]}"
        return f"{name} {lap + 1}" if lap else name

    def _advance(self, mine: Loaded, stage: str) -> None:
        if stage == "draft":
            return
        lifecycle.finish(mine, losing=mine.sheet.cp.left)
        theirs = load(mine.character.pk, self.spinner)
        if stage == "sent back":
            comment = "Good start. Tell us in the background how they came to the station."
            decisions.send_back(self.campaign, theirs, character_version(theirs), comment=comment)
        elif stage != "submitted":
            shown = {entry.id: item_version(entry) for entry in theirs.build.waiting if entry.id}
            theirs = approve_items(theirs, shown)
            save(decisions.approve_character(theirs, character_version(theirs)), has_news=False)
        if stage == "asking":
            self.asking.append(mine.character.pk)

    def _keep_secrets(self, pk: UUID, told: dict[str, list[dict[str, str]]]) -> None:
        loaded = load(pk, self.spinner)
        for secret in told.get("secrets", []):
            want = Entry(Kind.HITCH, secret["key"], secret.get("detail", ""))
            loaded = save(loaded, hidden=secrets.choose_secret(loaded.sheet, loaded.hidden, want))
        for note in told.get("notes", []):
            StaffNote.objects.create(
                pk=uuid4(), campaign=self.campaign, character_id=pk, author=self.spinner, **note
            )

    def play_a_season(self) -> None:
        self.campaign.description = self.cast["campaign"]["description"]
        self.campaign.save()
        for title, details in self.cast["games"].items():
            self._add_game(title=title, **details)
        for pk, contact in zip(self.asking, cycle(self.cast["campaign"]["contacts"]), strict=False):
            owner = User.objects.get(characters=pk)
            for want in (Entry(Kind.SKILL, "knitting"), Entry(Kind.BOON, "contacts", contact)):
                loaded = load(pk, owner)
                save(loaded, build=Levelling(loaded.sheet).choose(want))

    def _add_game(self, *, weeks: int, **details: str) -> None:
        """A past game has its XP, and tonight's has its first arrivals."""
        game = self.campaign.games.create(day=localdate() + timedelta(weeks=weeks), **details)
        earners = awards.can_earn(self.campaign).order_by("owner")
        if weeks < 0:
            usual = self.book.rules.attendance_xp
            amounts = dict.fromkeys(earners.values_list("pk", flat=True), usual)
            award_game(game, amounts, key=uuid4(), by=self.spinner, confirmed=None)
        elif weeks == 0:
            CheckIn.objects.bulk_create(
                CheckIn(game=game, character=c) for c in list(earners)[2::4]
            )


def _lead(build: Build, told: dict[str, object]) -> Build:
    """One with secrets has Amnesia in place of its other hitches."""
    if "secrets" not in told:
        return build
    kept = (entry for entry in build.creation if entry.kind != Kind.HITCH)
    return replace(build, creation=(*kept, Entry(Kind.HITCH, "amnesia")))
