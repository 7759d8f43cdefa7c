"""Some tests need a program that not everyone has. CI has them all."""

import os

import pytest


def missing(message):
    if os.environ.get("CI") == "true":
        pytest.fail(message, pytrace=False)
    pytest.skip(message)
