"""What every test shares. tests/settings.py keeps them away from a real install."""

import gc

import pytest
from hypothesis import settings

from tests.factories import CampaignFactory

settings.register_profile("quick", max_examples=50, derandomize=True, database=None, deadline=None)
settings.register_profile("thorough", max_examples=2000, database=None, deadline=None)
settings.load_profile("quick")

# By default Python looks for garbage so often that it takes a tenth of the suite's time.
gc.set_threshold(50_000)

DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}
# These start processes of their own, or go through the whole site.
SLOW_FIXTURES = {"browser", "start"}
SLOW = (
    "tests/faults/",
    "tests/releases/",
    "tests/hitchpost/backup/test_backup.py",
    "tests/hitchpost/hosting/test_serve.py",
    "tests/hitchpost/management/test_sheet_command.py",
    "tests/characters/paper/test_command.py",
    "tests/campaigns/test_interleaving.py",
    "tests/campaigns/summaries/test_every_write.py",
    "tests/test_hostile_text.py",
)


@pytest.hookimpl(tryfirst=True)  # before -m looks at the marks
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames):
            item.add_marker("database")
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if SLOW_FIXTURES & set(item.fixturenames) or item.nodeid.startswith(SLOW):
            item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()  # The modules and tests that are loaded by now never become garbage.


@pytest.fixture
def cookie_sessions(settings):
    """Saves a query in each request, for tests that have nothing to do with signing in."""
    settings.SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"


@pytest.fixture
def campaign(db):
    return CampaignFactory()
