"""What stands in for the site around either game's engine."""

import re
from contextlib import contextmanager
from dataclasses import replace
from uuid import uuid4

import pytest

from rulesapp.engine.problems import Refused


def with_ids(entries):
    """The database layer gives each new entry an id."""
    return tuple(entry if entry.id else replace(entry, id=uuid4()) for entry in entries)


@contextmanager
def refused(code, saying=""):
    with pytest.raises(Refused, match=re.escape(saying) or None) as caught:
        yield
    assert caught.value.problem.code == code
