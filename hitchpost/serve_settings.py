"""The settings under `hitchpost serve`, which collects the static files before it starts."""

from django.conf import global_settings

from hitchpost.settings import *  # noqa: F403
from hitchpost.settings import DATA_DIR

DEBUG = False

STATIC_ROOT = DATA_DIR / "static"
WHITENOISE_USE_FINDERS = False
STORAGES = {
    **global_settings.STORAGES,
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}
