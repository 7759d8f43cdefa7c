"""Gives a new or upgraded install the catalogues that came with its release."""

from hashlib import sha256

from django.core.management import call_command
from django.db import transaction

from rulesapp.catalogue.fixture_files import FIXTURES
from rulesapp.models import Ruleset
from rulesapp.registry import PACKAGES


@transaction.atomic
def load_changed_fixtures() -> None:
    """Files that were loaded before are skipped, so what a host has loaded over them stays."""
    for game, folder in PACKAGES.items():
        files = sorted((FIXTURES / folder).glob("*.yaml"))
        digest = sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
        standard, _ = Ruleset.objects.get_or_create(game=game, standard=True)
        if standard.fixtures_digest != digest:
            call_command("loaddata", *files, verbosity=0)
            standard.fixtures_digest = digest
            standard.save(update_fields=["fixtures_digest"])
