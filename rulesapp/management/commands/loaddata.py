"""Django's `loaddata`, which here also checks the catalogues and tells running servers of them."""

from collections.abc import Mapping
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import loaddata
from django.core.serializers.base import DeserializationError
from django.db import IntegrityError, transaction

from rulesapp.catalogue.entries import CatalogueError
from rulesapp.models import Ruleset
from rulesapp.models.catalogue import catalogue_models, stored_catalogue
from rulesapp.registry import PACKAGES
from rulesapp.text.json_errors import place_in_words

# Each row's fields, by its kind and key.
Rows = dict[tuple[str, str], Mapping[str, Any]]


class Command(loaddata.Command):
    def handle(self, *fixture_labels: str, **options: Any) -> None:
        try:
            with transaction.atomic():
                before = {game: _read_rows(game) for game in PACKAGES}
                super().handle(*fixture_labels, **options)
                for game in PACKAGES:
                    if (after := _read_rows(game)) != before[game]:
                        _check_none_lost(before[game], after)
                        _check_catalogue(game)
                        Ruleset.renew_versions(game=game)
        except (CatalogueError, DeserializationError, IntegrityError) as error:
            # Of a file that is not YAML, only the cause says at which line.
            reason = f"{error}{error.__cause__}" if str(error).endswith(": ") else str(error)
            raise CommandError(f"Nothing was loaded. {' '.join(reason.split())}") from error


def _read_rows(game: str) -> Rows:
    return {
        (model.spec.kind, row["key"]): row
        for model in catalogue_models(game)
        for row in model.objects.values()
    }


def _check_none_lost(before: Rows, after: Rows) -> None:
    """Characters hold entries by key, and a `pk` from another database can overwrite any row."""
    if lost := before.keys() - after.keys():
        kind, key = min(lost)
        raise CatalogueError(f"Another entry has the pk of the {kind} “{key}”. Leave the pks out.")


def _check_catalogue(game: str) -> None:
    if fault := next(stored_catalogue(game).faults(), None):
        raise CatalogueError(f"{fault.entry.name}, at {place_in_words(fault.place)}: {fault.cause}")
