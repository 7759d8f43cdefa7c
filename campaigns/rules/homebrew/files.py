"""A campaign's house rules and homebrew as one JSON file."""

import json
from typing import Annotated, Any

from pydantic import Field, create_model

from campaigns.rules.preview import Proposal
from characters.files import limits
from characters.files.decoding import decode_json
from characters.files.games import format_of
from characters.files.shape import Name, Part
from characters.files.validation import Unreadable, validate_values
from rulesapp.catalogue.spec import Rules
from rulesapp.engine.protocol import Engine, Rulebook
from rulesapp.games import engine_of
from rulesapp.homebrew.checking import HomebrewError, checked_homebrew
from rulesapp.text.json_errors import quoted_text
from rulesapp.text.names import fold_name

FORMAT = 1
MOST_MEGABYTES = 2
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024


class RulesFile(Part):
    format: Annotated[int, Field(ge=FORMAT, le=FORMAT)]
    game: Name
    rules_of: Name = ""
    # A half that is left out stays as the campaign has it.
    house_rules: dict[str, Any] | None = None
    homebrew: dict[str, Any] | None = None


def write_rules_file(book: Rulebook, name: str) -> str:
    file = RulesFile(
        format=FORMAT,
        game=book.game,
        rules_of=name,
        house_rules=format_of(book.game).house_rules(book.rules),
        homebrew=dict(book.catalogue.homebrew),
    )
    return json.dumps(file.model_dump(), ensure_ascii=False, indent=2) + "\n"


def read_rules_file(data: bytes, book: Rulebook) -> RulesFile:
    """Check the file against this rulebook's game, and return it in its shortest form."""
    if len(data) > MOST_BYTES:
        raise Unreadable(f"The file is over {MOST_MEGABYTES} MB, too big for a campaign's rules.")
    values, engine = decode_json(data), engine_of(book.game)
    _check_format_and_game(values, engine)
    file = validate_values(RulesFile, values)
    if file.house_rules is None and file.homebrew is None:
        raise Unreadable("The file has neither “house_rules” nor “homebrew”.")
    if file.house_rules is not None:
        rules = _checked_house_rules(file.house_rules, engine)
        file.house_rules = format_of(book.game).house_rules(rules)
    if file.homebrew is not None:
        try:
            file.homebrew = dict(checked_homebrew(book.catalogue, file.homebrew))
        except HomebrewError as error:
            raise Unreadable(str(error)) from None
    return file


def proposal_from_file(file: RulesFile, engine: Engine) -> Proposal:
    rules = None if file.house_rules is None else _checked_house_rules(file.house_rules, engine)
    source = quoted_text(file.rules_of) if file.rules_of else "a file"
    return Proposal(
        house_rules=rules,
        homebrew=file.homebrew,
        title=f"Took over the rules of {source}",
        withdraws_what_is_held=True,
    )


def _check_format_and_game(values: dict[str, Any], engine: Engine) -> None:
    """This comes first, since errors about the keys of another sort of file would mislead."""
    if "attributes" in values:
        raise Unreadable("This is a character's file. Import it from the Characters page.")
    if type(number := values.get("format")) is int and number != FORMAT:
        raise Unreadable.at(("format",), f"This Hitchpost reads format {FORMAT} only.")
    game = values.get("game", engine.key)
    if isinstance(game, str) and fold_name(game[: limits.NAME]) not in map(
        fold_name, (engine.key, engine.name)
    ):
        cause = f"These rules are for {quoted_text(game)}, and this campaign plays “{engine.key}”."
        raise Unreadable.at(("game",), cause)


def _checked_house_rules(values: dict[str, Any], engine: Engine) -> Rules:
    # They are read as in a character file. The holder makes a fault's place start with their key.
    as_typed = format_of(engine.key).document.model_fields["house_rules"].rebuild_annotation()
    holder = create_model("Holder", house_rules=(as_typed, ...))
    rules: Rules = dict(validate_values(holder, {"house_rules": values}))["house_rules"]
    for key, cause in rules.mismatches().items():
        raise Unreadable.at(("house_rules", key), cause)
    return rules
