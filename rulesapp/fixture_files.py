"""Reading the YAML files in `fixtures`."""

from pathlib import Path
from typing import Any

import yaml

_TOP = Path(__file__).resolve().parent.parent
# A wheel carries the folder inside the site package.
FIXTURES = _TOP / "fixtures" if (_TOP / "manage.py").exists() else _TOP / "hitchpost" / "fixtures"


def read_fixture(name: str) -> dict[str, dict[str, Any]]:
    text = (FIXTURES / f"{name}.yaml").read_text(encoding="utf-8")
    entries: dict[str, dict[str, Any]] = yaml.load(text, Loader=yaml.CSafeLoader)
    return entries
