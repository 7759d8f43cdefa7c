# ruff: noqa: N999 (Django names a command after its module)
import json
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.urls import reverse

from campaigns.importing.plan import Plan, cast_list_of
from campaigns.importing.saving import save_plan
from campaigns.importing.text.questions import REST_AS_NOTES
from campaigns.tables.tabs import Unreadable
from characters.files import CharacterFile
from characters.files.report import json_report, safe_line
from characters.loading import LoadedCharacter, load_as_staff
from hitchpost.hosting import install
from hitchpost.management.spreadsheets import (
    UNREADABLE,
    SpreadsheetCommand,
    find_campaign,
    read_file,
)
from rulesapp.engine.problems import Problem, Refused
from rulesapp.text.phrasing import count_in_words


class Command(SpreadsheetCommand):
    help = (
        "Brings a spreadsheet's characters into a campaign as they stand. Exits 1 if something is "
        "in doubt, and 2 if the file can't be read. Then nothing is saved."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN", help="as in its address, such as demo")
        parser.add_argument(
            "file", metavar="FILE", type=Path, help="CSV, xlsx, ods, xls or text, zipped or not"
        )
        parser.add_argument("--dry-run", action="store_true", help="show the cast; save nothing")
        parser.add_argument("--json", action="store_true", help="print a line of JSON for each")
        parser.add_argument(
            "--unknown-as-notes", action="store_true", help="keep what isn't understood as notes"
        )

    def handle(self, *, campaign: str, file: Path, dry_run: bool, **options: Any) -> None:
        install.prepare_install()
        plan = self._settled_plan(campaign, file, as_notes=options["unknown_as_notes"])
        if plan.arrivals and not dry_run:
            try:
                save_plan(plan, None)
            except Refused as refused:
                raise CommandError(f"nothing is saved. {refused} Try again.") from None
        if options["json"]:
            self._print_json(plan, file)
        else:
            self._print_cast(plan)
        added = count_in_words(len(plan.arrivals), "character")
        self.print_remarks(f"Dry run: would add {added}." if dry_run else f"Added {added}.")

    def _settled_plan(self, slug: str, file: Path, *, as_notes: bool) -> Plan:
        campaign = find_campaign(slug)
        tabs = read_file(file, cast_list_of(campaign))
        try:
            plan = Plan(campaign, tabs, {REST_AS_NOTES: "yes"} if as_notes else {})
            if not plan.tabs.records:
                raise Unreadable(plan.fault)
            if plan.has_columns_settled:
                plan.read_characters()
        except Unreadable as error:
            raise CommandError(f"{file}: {error}", returncode=UNREADABLE) from None
        doubts = plan.mapping.problems
        self.print_remarks(*plan.tabs.remarks)
        if plan.has_columns_settled:
            doubts = [question.in_words for question in plan.questions.open]
            self.print_remarks(*plan.remarks)
        self.print_remarks(*doubts)
        if doubts or plan.fault:
            page = reverse("campaigns:import", args=[campaign.slug])
            advice = f"Change the file, or settle what is in doubt at {page}."
            raise CommandError(f"nothing is saved. {plan.fault or advice}")
        return plan

    def _print_cast(self, plan: Plan) -> None:
        unit = plan.campaign.engine.xp_unit
        for each in plan.arrivals:
            draft, audit = each.draft, each.preview.audit
            player = f" ({draft.player})" if draft.player else ""
            self.stdout.write(safe_line(f"{draft.name}{player}: {audit.xp_in_words(unit)}"))
            for notice in (*(problem.message for problem in audit.broken_rules), *draft.remarks):
                self.stdout.write(f"  {safe_line(notice)}")
        for character in plan.cast.already_here:
            self.stdout.write(safe_line(f"{character.name}: already here, and left unchanged."))

    def _print_json(self, plan: Plan, file: Path) -> None:
        for each in plan.arrivals:
            audit = each.preview.audit
            xp = {"least_xp": audit.least_xp, "earned_xp": audit.earned_xp}
            more = {"player": each.draft.player, "already_here": False, "audit": xp}
            self._print_sheet(file, each.preview.loaded, list(audit.broken_rules), more)
        here = plan.campaign.characters.filter(pk__in=[c.pk for c in plan.cast.already_here])
        for loaded in load_as_staff(here.order_by("name"), None):
            sheet = loaded.sheet
            self._print_sheet(file, loaded, sheet.problems + sheet.notices, {"already_here": True})

    def _print_sheet(
        self, file: Path, loaded: LoadedCharacter, problems: list[Problem], more: dict[str, Any]
    ) -> None:
        report = json_report(CharacterFile(loaded.character.story, loaded.sheet, problems, []))
        self.stdout.write(json.dumps({"file": str(file), **report, **more}))
