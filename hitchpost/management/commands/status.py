from typing import Any

from django.core.management import CommandError

from hitchpost.hosting import install
from hitchpost.hosting.checkup import check_install
from hitchpost.management.base import HitchpostCommand
from rulesapp.text.phrasing import count_in_words


class Command(HitchpostCommand):
    help = "Says how the backups, the disk, the worker and mail are. Exits 1 if you should act."

    def handle(self, **options: Any) -> None:
        install.prepare_install()
        findings = check_install()
        for finding in findings:
            self.stdout.write(f"{finding.subject + ':':<8}{finding.state}")
            if finding.advice:
                self.stdout.write(f"{'':<8}To do: {finding.advice}")
        if to_do := sum(bool(finding.advice) for finding in findings):
            self.stdout.flush()
            raise CommandError(f"{count_in_words(to_do, 'thing')} to see to.")
        self.stdout.write("All is well.")
