"""What an entry records beyond its own fields, kept in `picks` as "name=value"."""

from dataclasses import replace

from rulesapp.builds import Entry


def facts(entry: Entry) -> dict[str, str]:
    return {name: value for name, _, value in (pick.partition("=") for pick in entry.picks)}


def noting(entry: Entry, **more: object) -> Entry:
    """The entry with these facts too. None or an empty text takes one away."""
    merged = {**facts(entry), **more}
    picks = tuple(f"{name}={value}" for name, value in merged.items() if value not in (None, ""))
    return replace(entry, picks=picks)
