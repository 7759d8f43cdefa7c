"""What the commands that read a spreadsheet for a campaign share."""

from pathlib import Path

from django.core.management import CommandError
from django.utils.text import slugify

from campaigns.models import Campaign
from campaigns.tables import limits
from campaigns.tables.mapping import Purpose
from campaigns.tables.reading import read_tabs
from campaigns.tables.tabs import Tab, Unreadable
from characters.files.report import safe_line
from hitchpost.management.base import HitchpostCommand
from rulesapp.text.names import nearest_name

UNREADABLE = 2


class SpreadsheetCommand(HitchpostCommand):
    def print_remarks(self, *lines: str) -> None:
        """They go to standard error, since a script may be reading standard output."""
        for line in filter(None, lines):
            self.stderr.write(safe_line(line))


def find_campaign(slug: str) -> Campaign:
    if campaign := Campaign.objects.filter(slug=slugify(slug)).first():
        return campaign
    slugs = dict(Campaign.objects.values_list("ruleset__name", "slug"))
    slugs |= {known: known for known in Campaign.objects.values_list("slug", flat=True)}
    near = nearest_name(slug, slugs)
    hint = f"Did you mean {slugs[near]!r}?" if near else "Use the name in its address."
    raise CommandError(f"no campaign is called {slug!r}. {hint}")


def read_file(file: Path, purpose: Purpose) -> list[Tab]:
    try:
        with file.open("rb") as opened:
            data = opened.read(limits.BYTES + 1)
        return read_tabs(data, purpose.recognises, free_form=purpose.free_form)
    except OSError as error:
        message = f"cannot read {file}: {error.strerror}."
        raise CommandError(message, returncode=UNREADABLE) from None
    except Unreadable as error:
        raise CommandError(f"{file}: {error}", returncode=UNREADABLE) from None
