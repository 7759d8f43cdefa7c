"""`hitchpost award`: a game's XP, from its sign-in spreadsheet."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import UUID

from hitchpost.cli import Subparsers
from rulesapp.phrasing import counted

if TYPE_CHECKING:
    from campaigns.games.awarding import Plan
    from campaigns.games.signin.purpose import SignInList
    from campaigns.models import Campaign
    from campaigns.models.games import Game
    from campaigns.tables.tabs import Tab

UNREADABLE = 2


def add_parser(subparsers: Subparsers) -> ArgumentParser:
    parser = subparsers.add_parser(
        "award",
        help="award a game's XP from a sign-in spreadsheet",
        epilog="Exits 1 if a row, a column, the campaign or the game is in doubt, and 2 if the "
        "file can't be read. Then nothing is awarded.",
    )
    parser.add_argument("campaign", metavar="CAMPAIGN", help="as in its address, such as demo")
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        help="CSV, xlsx, ods or xls, zipped or not, with a column of characters or players",
    )
    parser.add_argument(
        "--game", metavar="DATE", type=_day, help="YYYY-MM-DD (default: the latest that has begun)"
    )
    parser.add_argument("--tab", metavar="TITLE", help="the one to read, if several hold names")
    parser.add_argument("--dry-run", action="store_true", help="show the award, and save nothing")
    return parser


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date. Write it as YYYY-MM-DD.") from None


def run(args: Namespace) -> int:
    from hitchpost import install

    install.prepare()

    from django.core.management import CommandError
    from django.db import transaction

    from campaigns.games import awarding
    from rulesapp.problems import Refused

    game = _game(_campaign(args.campaign), args.game)
    amounts = _amounts(args.file, args.tab, game)
    try:
        with transaction.atomic():
            awarding.lock(game)  # so that what is printed is what is saved
            plan = awarding.plan(game, amounts, by=None)
            if not args.dry_run:
                awarding.award_game(game, amounts, by=None, confirmed=None)
    except Refused as refused:
        raise CommandError(str(refused)) from None
    _show(game, plan, dry_run=args.dry_run)
    return 0


def _campaign(slug: str) -> "Campaign":
    from django.core.management import CommandError
    from django.utils.text import slugify

    from campaigns.models import Campaign
    from rulesapp.names import nearest

    if campaign := Campaign.objects.filter(slug=slugify(slug)).first():
        return campaign
    slugs = dict(Campaign.objects.values_list("ruleset__name", "slug"))
    slugs |= {known: known for known in Campaign.objects.values_list("slug", flat=True)}
    near = nearest(slug, slugs)
    hint = f"Did you mean {slugs[near]!r}?" if near else "Use the name in its address."
    raise CommandError(f"no campaign is called {slug!r}. {hint}")


def _game(campaign: "Campaign", day: date | None) -> "Game":
    from django.core.management import CommandError

    games = campaign.games
    if game := games.filter(day=day).first() if day else games.latest_begun():
        return game
    days = list(games.filter(cancelled=False).values_list("day", flat=True))
    if not days:
        hint = f"Schedule one at /campaigns/{campaign.slug}/games/."
    elif day:
        hint = f"The nearest is on {min(days, key=lambda other: abs(other - day))}."
    else:
        hint = f"The first is on {min(days)}; name it with --game."
    missing = f"no game on {day}" if day else "no game that has begun"
    raise CommandError(f"{campaign.slug} has {missing}. {hint}")


def _amounts(file: Path, title: str | None, game: "Game") -> dict[UUID, int]:
    from django.core.management import CommandError

    from campaigns.games.signin.outcome import outcome_of
    from campaigns.games.signin.purpose import SignInList
    from campaigns.tables.mapping import Mapping

    purpose = SignInList(game)
    tabs = _tabs(file, purpose)
    mapping = Mapping(purpose, purpose.table_in(_tab(tabs, title, purpose)), {})
    outcome = outcome_of(tabs, mapping, purpose, {})
    doubts = [f"Row {each.line.row}: {' '.join(each.doubts)}" for each in outcome.tally.doubtful]
    _tell(mapping.summary, *outcome.remarks, *mapping.problems, *doubts)
    if mapping.problems:
        raise CommandError(
            "nothing is awarded. Change those columns in the file, or settle them at "
            f"{game.get_absolute_url()}upload/, where the campaign remembers your answers."
        )
    if not outcome.is_settled:
        cause = outcome.fault or f"Put right the {counted(len(doubts), 'row')} in doubt, above."
        raise CommandError(f"nothing is awarded. {cause}")
    return outcome.tally.amounts


def _tabs(file: Path, purpose: "SignInList") -> "list[Tab]":
    from django.core.management import CommandError

    from campaigns.tables import limits
    from campaigns.tables.reading import read_tabs
    from campaigns.tables.tabs import Unreadable

    try:
        with file.open("rb") as opened:
            return read_tabs(opened.read(limits.BYTES + 1), purpose.recognises)
    except OSError as error:
        raise CommandError(
            f"cannot read {file}: {error.strerror}.", returncode=UNREADABLE
        ) from None
    except Unreadable as error:
        raise CommandError(f"{file}: {error}", returncode=UNREADABLE) from None


def _tab(tabs: "list[Tab]", title: str | None, purpose: "SignInList") -> "Tab":
    from django.core.management import CommandError

    from campaigns.tables.choosing import plain_choice, titles

    if title is None or not tabs[0].title:
        index = plain_choice(tabs, purpose)
    else:
        index = next(
            (n for n, t in enumerate(tabs) if t.title.casefold() == title.casefold()), None
        )
    if index is None:
        raise CommandError(f"nothing is awarded. Choose among {titles(tabs)} with --tab.")
    return tabs[index]


def _tell(*lines: str) -> None:
    """Apart from the list, which a script may be reading."""
    from characters.files.plain_text import inert

    for line in filter(None, lines):
        print(inert(line), file=sys.stderr)


def _show(game: "Game", plan: "Plan", *, dry_run: bool) -> None:
    from characters.files.plain_text import inert

    unit = game.campaign.engine.xp_unit
    for share in plan.shares:
        lost = f" ({share.lost} lost to the cap, {share.kept} kept)" if share.lost else ""
        print(f"{inert(share.loaded.character.name)}: {share.amount} {unit}{lost}")
    for passed in plan.passed_over:
        print(inert(f"{passed.name}: 0 {unit} ({passed.why})"))
    _tell(*(f"Warning: {warning}" for warning in plan.warnings))
    _tell(*(f"Just paid: {sentence}" for sentence in plan.recent))
    whom = counted(len(plan.shares), "character")
    what = f"{plan.total} {unit} to {whom} for the game on {game.day}"
    _tell(f"Dry run: would award {what}." if dry_run else f"Awarded {what}.")
