"""The real settings, cut off from whatever install the person running the tests has."""

import atexit
import os
import shutil
import tempfile
import uuid

from django.conf import global_settings

for _name in list(os.environ):
    _ours = _name.startswith("HITCHPOST_") and not _name.startswith("HITCHPOST_TEST_")
    if _ours or _name in {"DATABASE_URL", "EMAIL_URL"}:
        del os.environ[_name]

os.environ["HITCHPOST_DATA_DIR"] = tempfile.mkdtemp(prefix="hitchpost-test-")
atexit.register(shutil.rmtree, os.environ["HITCHPOST_DATA_DIR"], ignore_errors=True)

os.environ["DATABASE_URL"] = os.environ.get("HITCHPOST_TEST_DATABASE_URL", "")

from hitchpost.settings import *  # noqa: E402, F403
from hitchpost.settings import DATA_DIR, DATABASES, INSTALLED_APPS  # noqa: E402

if os.environ.pop("DATABASE_URL"):
    DATABASES["default"]["TEST"] = {"NAME": f"test_hitchpost_{uuid.uuid4().hex[:12]}"}
else:
    # A file, not memory: threads must meet the same locks as in production.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # It is thrown away afterwards, so no commit need wait for the disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"

INSTALLED_APPS = [*INSTALLED_APPS, "tests.catalogue_refill.CatalogueRefillConfig"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = global_settings.STORAGES | {
    "staticfiles": {"BACKEND": "tests.static_urls.CachedUrlStorage"}
}
WHITENOISE_AUTOREFRESH = True  # or every test client would first list all the static files
