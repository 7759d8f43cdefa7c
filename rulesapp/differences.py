"""How two rulebooks differ. An outline: in a conflict, take the full version over this one."""

from dataclasses import dataclass

from rulesapp.engine import Rulebook


@dataclass(frozen=True, slots=True)
class Difference:
    kind: str
    key: str
    name: str
    what: str
    lines: tuple[tuple[str, str, str], ...] = ()


def differences(before: Rulebook, after: Rulebook) -> list[Difference]:
    found = [
        Difference("house rule", key, str(type(after.rules).model_fields[key].title), "changed")
        for key, value in after.rules
        if value != getattr(before.rules, key)
    ]
    for kind, new in after.catalogue.by_kind.items():
        old = before.catalogue.by_kind[kind]
        for key, entry in {**old, **new}.items():
            if old.get(key) != new.get(key):
                what = "added" if key not in old else "changed" if key in new else "removed"
                found.append(Difference(kind, key, entry.name, what))
    return found
