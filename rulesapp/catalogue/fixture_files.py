"""Reading the YAML files in `fixtures`, with no database."""

from pathlib import Path
from typing import Any

import yaml

_TOP = Path(__file__).resolve().parents[2]
# A wheel carries the folder inside the site package.
FIXTURES = _TOP / "fixtures" if (_TOP / "manage.py").exists() else _TOP / "hitchpost" / "fixtures"


def read_fixture(name: str) -> Any:
    return yaml.load((FIXTURES / f"{name}.yaml").read_bytes(), Loader=yaml.CSafeLoader)
