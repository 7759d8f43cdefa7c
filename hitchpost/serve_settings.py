"""The settings under `hitchpost serve`, which collects the static files before it starts."""

from django.conf import global_settings

from hitchpost.settings import *  # noqa: F403
from hitchpost.settings import DATA_DIR, DATABASES, MIDDLEWARE

DEBUG = False

MIDDLEWARE = [
    "hitchpost.hosting.pacing.PollPacingMiddleware",
    "hitchpost.hosting.write_lock.wait_evenly_for_the_lock",
    *MIDDLEWARE,
]

STATIC_ROOT = DATA_DIR / "static"
WHITENOISE_USE_FINDERS = False
STORAGES = {
    **global_settings.STORAGES,
    "staticfiles": {"BACKEND": "hitchpost.hosting.static_files.Storage"},
}

# Each thread keeps its connection. Opening SQLite takes room, so this also keeps the site
# readable when the disk fills. A pool would be slow to notice that PostgreSQL is back.
DATABASES["default"].update(CONN_MAX_AGE=None, CONN_HEALTH_CHECKS=True)
