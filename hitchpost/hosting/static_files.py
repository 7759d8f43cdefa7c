"""Collects static files for `serve`: hashed names, compressed copies, and no step for the host."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from hitchpost.hosting.data_dir import locked_file


class Storage(CompressedManifestStaticFilesStorage):
    """Every page names about twenty files, so each address is worked out only once."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)  # type: ignore[no-untyped-call]
        self._cached_url = cache(super().url)

    def url(self, name: str | None, force: bool = False) -> str:
        return str(self._cached_url(name, force))


def collect_if_changed() -> None:
    """Compressing takes seconds, so a start with the same files skips it."""
    fingerprint = _files_fingerprint()
    stamp = Path(str(settings.STATIC_ROOT)) / "fingerprint"
    with locked_file("install.lock"):
        if stamp.exists() and stamp.read_text(encoding="utf-8") == fingerprint:
            return
        try:
            # Older hashed files stay: pages that are still open may ask for them.
            call_command("collectstatic", interactive=False, verbosity=0)
            stamp.write_text(fingerprint, encoding="utf-8")
        except OSError as error:
            raise CommandError(f"cannot write to {stamp.parent} ({error.strerror}).") from error


def _files_fingerprint() -> str:
    files = [(name, storage) for finder in get_finders() for name, storage in finder.list([])]
    digest = hashlib.sha256()
    for name, storage in sorted(files, key=lambda file: file[0]):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
