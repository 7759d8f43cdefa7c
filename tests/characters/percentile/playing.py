"""Making checks as the play screen does: with the chance that it showed."""

import json
import re

from tests.rulesapp.percentile.characters import ref
from tests.visitors import ok


def screen_data(visitor, character):
    page = ok(visitor.get(character, "play/")).text
    return json.loads(re.search(r'<script type="application/json">(.*?)</script>', page)[1])


def card_named(data, name):
    return next(each for each in data["cards"] if each["name"] == name)


def chances(data, name, way=None, *, ease=0, zero_g=False):
    """From Very easy to Very hard."""
    found = next(each for each in card_named(data, name)["ways"] if way in (None, each["way"]))
    eased = found["eases"][ease]
    table = data["tables"][(eased["zero_g"] if zero_g else eased)["table"]]
    return [odds["chance"] for odds in table.values()]


def check(visitor, character, name, chance, *dice, **more):
    data = {"skill": ref(name).key, "weapon": ref(name).detail, "chance": chance}
    data |= {"difficulty": "normal", "roll_here": not dice}
    data |= dict(zip(("first", "second", "third"), dice, strict=False))
    return visitor.post(character, "play/check/", **data | more)


def skill_xp(visitor, character, name):
    return visitor.sheet(character).line(ref(name)).xp.total


def load_dice(monkeypatch, *faces):
    """The server's next dice. It fails if it rolls more."""
    left = iter(faces)
    monkeypatch.setattr("characters.percentile.rolling.randbelow", lambda sides: next(left) - 1)
