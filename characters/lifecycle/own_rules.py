"""Outside a campaign, a character keeps the homebrew that it needs in a ruleset of its own."""

from rulesapp.engine.builds import Build
from rulesapp.engine.protocol import Rulebook
from rulesapp.homebrew.needed import needed_homebrew
from rulesapp.models import Ruleset


def ruleset_to_take_away(book: Rulebook, build: Build, *, house_rules_of: Ruleset) -> Ruleset:
    """Pass the build without secrets, since the homebrew that one needs would give it away."""
    homebrew = {}
    for kind, entries in needed_homebrew(book, build).items():
        # To withdraw an entry is the campaign's business, and binds nobody who has left.
        in_use = {
            key: {name: value for name, value in fields.items() if name != "withdrawn"}
            for key, fields in entries.items()
        }
        if changed := {key: fields for key, fields in in_use.items() if fields}:
            homebrew[kind] = changed
    if homebrew == house_rules_of.homebrew:
        return house_rules_of
    return Ruleset.objects.create(
        game=book.game, house_rules=house_rules_of.house_rules, homebrew=homebrew
    )
