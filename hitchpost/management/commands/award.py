from argparse import ArgumentTypeError
from datetime import date
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.management import CommandError, CommandParser
from django.urls import reverse

from campaigns.awards.giving import Shares
from campaigns.models import Campaign
from campaigns.models.nights import GameNight
from campaigns.nights import awarding
from campaigns.nights.signin.purpose import SignInList
from campaigns.nights.signin.tally import tally_list
from campaigns.tables.mapping import Mapping, obvious_tab_index
from campaigns.tables.tabs import Tab, titles_in_words
from characters.files.report import safe_line
from hitchpost.hosting import install
from hitchpost.management.spreadsheets import SpreadsheetCommand, find_campaign, read_file
from rulesapp.engine.problems import Refused
from rulesapp.text.phrasing import count_in_words


class Command(SpreadsheetCommand):
    help = (
        "Awards a game's XP from a sign-in spreadsheet. Exits 1 if a row, a column, the campaign "
        "or the game is in doubt, and 2 if the file can't be read. Then nothing is awarded."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN", help="as in its address, such as demo")
        parser.add_argument(
            "file",
            metavar="FILE",
            type=Path,
            help="CSV, xlsx, ods or xls, zipped or not, with a column of characters or players",
        )
        parser.add_argument(
            "--game",
            metavar="DATE",
            type=_parse_date,
            help="YYYY-MM-DD (default: the latest that has begun)",
        )
        parser.add_argument("--tab", metavar="TITLE", help="the one to read, if several hold names")
        parser.add_argument("--dry-run", action="store_true", help="show the award; save nothing")

    def handle(self, *, campaign: str, file: Path, dry_run: bool, **options: Any) -> None:
        install.prepare_install()
        game = _find_game(find_campaign(campaign), options["game"])
        amounts = self._read_amounts(file, options["tab"], game)
        try:
            if dry_run:
                plan = awarding.plan_award(game, Shares(game.campaign, amounts, by=None))
            else:
                plan = awarding.award_game(game, amounts, by=None)
        except Refused as refused:
            raise CommandError(str(refused)) from None
        self._print_plan(game, plan, dry_run=dry_run)

    def _read_amounts(self, file: Path, tab_title: str | None, game: GameNight) -> dict[UUID, int]:
        purpose = SignInList(game)
        tabs = read_file(file, purpose)
        mapping = Mapping(purpose, tabs, _choose_tab_index(tabs, tab_title, purpose), {})
        tally = tally_list(purpose, mapping)
        doubts = [f"Row {each.line.row}: {' '.join(each.doubts)}" for each in tally.doubtful]
        self.print_remarks(mapping.summary, *tally.remarks, *mapping.problems, *doubts)
        if mapping.problems:
            upload = reverse("campaigns:game_upload", args=[game.campaign.slug, game.pk])
            raise CommandError(
                "nothing is awarded. Change those columns in the file, or settle them at "
                f"{upload}, where the campaign remembers your answers."
            )
        if not tally.is_settled:
            rows = count_in_words(len(doubts), "row")
            cause = tally.fault or f"Put right the {rows} in doubt, above."
            raise CommandError(f"nothing is awarded. {cause}")
        return tally.amounts

    def _print_plan(self, game: GameNight, plan: awarding.Plan, *, dry_run: bool) -> None:
        unit = game.campaign.engine.xp_unit
        for share in plan.shares:
            lost = f" ({share.lost} lost to the cap, {share.kept} kept)" if share.lost else ""
            name = safe_line(share.character.name)
            self.stdout.write(f"{name}: {share.amount} {unit}{lost}")
        for passed in plan.passed_over:
            self.stdout.write(safe_line(f"{passed.character.name}: 0 {unit} ({passed.why})"))
        self.print_remarks(*(f"Warning: {warning}" for warning in plan.warnings))
        self.print_remarks(*(f"Just paid: {sentence}" for sentence in plan.just_paid))
        whom = count_in_words(len(plan.shares), "character")
        what = f"{plan.total} {unit} to {whom} for the game on {game.day}"
        self.print_remarks(f"Dry run: would award {what}." if dry_run else f"Awarded {what}.")


def _parse_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date. Write it as YYYY-MM-DD.") from None


def _find_game(campaign: Campaign, day: date | None) -> GameNight:
    games = campaign.games
    if game := games.filter(day=day).first() if day else games.latest_begun():
        return game
    days = list(games.filter(cancelled=False).values_list("day", flat=True))
    if not days:
        hint = f"Schedule one at {reverse('campaigns:games', args=[campaign.slug])}."
    elif day:
        hint = f"The nearest is on {min(days, key=lambda other: abs(other - day))}."
    else:
        hint = f"The first is on {min(days)}; name it with --game."
    missing = f"no game on {day}" if day else "no game that has begun"
    raise CommandError(f"{campaign.slug} has {missing}. {hint}")


def _choose_tab_index(tabs: list[Tab], title: str | None, purpose: SignInList) -> int:
    if title is None or not tabs[0].title:
        index = obvious_tab_index(tabs, purpose)
    else:
        matches = (n for n, tab in enumerate(tabs) if tab.title.casefold() == title.casefold())
        index = next(matches, None)
    if index is None:
        raise CommandError(f"nothing is awarded. Choose among {titles_in_words(tabs)} with --tab.")
    return index
