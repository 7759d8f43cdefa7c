"""A large campaign whose characters have 100 entries each, with their summaries stored."""

from collections.abc import Callable
from contextlib import suppress
from itertools import cycle, islice
from random import Random
from typing import Any

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils import timezone

from benchmarks.casts.builds import BUILDS, JIDIAN, PERCENTILE, plain_skills
from benchmarks.casts.seeding import Table, insert_entries
from campaigns.members import membership
from campaigns.models import Campaign, Dossier, Listing, Member
from campaigns.summaries.refreshing import refresh_all_summaries
from characters.models import Character, State
from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.problems import Refused
from rulesapp.jidian.purchases.levelling import Levelling
from rulesapp.jidian.sheet.experience import award_xp
from rulesapp.jidian.sheet.sheet import evaluate
from rulesapp.jidian.terms import Kind
from rulesapp.percentile.purchases.experience import award_bonus_xp
from rulesapp.percentile.sheet.sheet import Sheet as PercentileSheet
from rulesapp.rulebooks import rulebook_for

ENTRIES = 100
# Playing a history through the engine is slow, so the cast shares this many.
DIFFERENT_BUILDS = 25
# One character in this many has a question waiting at the desk.
ASKING = 5
GIVEN_NAMES = """Ada Amir Anh Astrid Beatriz Bo Carmen Chidi Dara Dmitri Elif Émile Farah Femi Greta
    Hana Hugo Imani Ivo Jonas Juno Kavya Kenji Lena Luis Maria Mei Nadia Noor Olu Oskar Petra Quinn
    Rosa Sam Tariq Uma Viktor Wen Zoë"""
SURNAMES = """Abara Bergström Castellanos Dubois Eriksen Fontaine Gallagher Haddad Ito Jovanovic
    Kowalski Lindqvist Mbeki Nakamura Okafor Petrov Quill Rossi Santos Tallow Underhill Vasquez
    Whitlock Xu Yilmaz Zhang Achebe Brennan Chaudhry Delacroix Engel Ferreira Grimaldi Holloway
    Iverson Jansen Kaplan Larkin Moreau Novak Ortega Pryce Rahman Sokolov Thackeray Ueda Varga
    Winslow Yoon Zielinski"""
NAMES = [f"{given} {surname}" for given in GIVEN_NAMES.split() for surname in SURNAMES.split()]


def seed_veterans(size: int, game: str = JIDIAN, *, summaries: bool = True) -> Table:
    """Every character is approved and has a player. There are names for up to 2,000."""
    with transaction.atomic():
        table = _campaign(size, game)
    if summaries:
        refresh_all_summaries()
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as it soon would, in mid-measurement
    return table


def _campaign(size: int, game: str) -> Table:
    name = f"table{Campaign.objects.count()}"
    staff = User.objects.create(username=name)
    campaign = membership.create_campaign(by=staff, name=name, known_as="Staff", game=game)
    book, random = rulebook_for(campaign.ruleset), Random(size)
    histories = [_long_build(book, Random(seed)) for seed in range(min(size, DIFFERENT_BUILDS))]
    builds = list(islice(cycle(histories), size))
    players = User.objects.bulk_create(User(username=f"{name}-{n}") for n in range(size))
    characters = Character.objects.bulk_create(
        Character(
            owner=player,
            ruleset=campaign.ruleset,
            name=called,
            concept="Between ships, and short of money",
            background=f"Came to the station on freighter {number}, and stayed. " * 10,
            state=State.APPROVED,
            created_under=build.created_under,
            last_position=ENTRIES,
            has_question=number % ASKING == 0,
            waiting_since=timezone.now() if number % ASKING == 0 else None,
        )
        for number, (player, build, called) in enumerate(
            zip(players, builds, random.sample(NAMES, size), strict=True)
        )
    )
    insert_entries(zip(characters, builds, strict=True))
    Member.objects.bulk_create(
        Member(campaign=campaign, user=character.owner, name=called, active_character=character)
        for character, called in zip(characters, random.sample(NAMES, size), strict=True)
    )
    Dossier.objects.bulk_create(
        Dossier(campaign=campaign, character=each, listing=Listing.PLAYER) for each in characters
    )
    return Table(campaign, staff, characters)


def _long_build(book: Any, random: Random) -> Build:
    build = BUILDS[book.game](book, random, True)
    while len(build.creation) + len(build.history) < ENTRIES:
        build = NEXT_ENTRY[book.game](book, build, random)
    return build


def _buy_a_level_or_earn(book: Any, build: Build, random: Random) -> Build:
    sheet, skill = evaluate(book, build), Entry(Kind.SKILL, random.choice(plain_skills(book)))
    level = sheet.held.level(book.slot(skill)) + 1
    with suppress(Refused):
        return Levelling(sheet).choose(Entry(Kind.SKILL, skill.key, level=level))
    return award_xp(book.rules, build, random.randint(2, 4), reason="A game")


def _earn_bonus_xp(book: Any, build: Build, random: Random) -> Build:
    return award_bonus_xp(PercentileSheet(book, build), random.randint(2, 4))


NEXT_ENTRY: dict[str, Callable[[Any, Build, Random], Build]] = {
    JIDIAN: _buy_a_level_or_earn,
    PERCENTILE: _earn_bonus_xp,
}
