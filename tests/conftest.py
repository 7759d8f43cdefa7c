"""What every test shares. tests/settings.py keeps them away from a real install."""

import pytest
from django.core.cache import caches
from hypothesis import settings

settings.register_profile("quick", max_examples=50, derandomize=True, database=None, deadline=None)
settings.register_profile("thorough", max_examples=2000, database=None, deadline=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _forget_fragments():
    caches["template_fragments"].clear()
