"""What every test shares. tests/settings.py keeps them away from a real install."""

import pytest
from django.core.cache import caches
from hypothesis import settings

from tests.factories import CampaignFactory

settings.register_profile("quick", max_examples=50, derandomize=True, database=None, deadline=None)
settings.register_profile("thorough", max_examples=2000, database=None, deadline=None)
settings.load_profile("quick")

DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}


@pytest.hookimpl(tryfirst=True)  # before -m looks at the marks
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames):
            item.add_marker("database")
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture(autouse=True)
def _forget_fragments():
    caches["template_fragments"].clear()


@pytest.fixture
def campaign(db):
    return CampaignFactory()
