"""The rules that a file brings with it, in words. They are what makes it legal."""

from collections.abc import Iterator

from rulesapp.catalogue.entries import NamedEntries, is_added
from rulesapp.catalogue.spec import Rules
from rulesapp.text.phrasing import in_words


def unusual_rules(rules: Rules) -> Iterator[str]:
    for name, field in type(rules).model_fields.items():
        if (value := getattr(rules, name)) != field.default:
            yield f"{field.title}: {in_words(value)} (usually {in_words(field.default)})"


def homebrew_lines(catalogue: NamedEntries) -> Iterator[str]:
    for kind, entries in catalogue.homebrew.items():
        for key, fields in entries.items():
            entry = catalogue.by_kind[kind][key]
            if is_added(entry):
                yield f"{entry.name}: an added {entry.noun}"
            else:
                changed = ", ".join(name.replace("_", " ") for name in fields)
                yield f"{entry.name}: a changed {entry.noun} ({changed})"
