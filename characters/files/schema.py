"""The published JSON Schema. Run this module to print it."""

import json
from functools import cache

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import NullableSchema, WithDefaultSchema

from characters.files.games import format_of
from characters.files.shape import FORMAT
from rulesapp.registry import PACKAGES


class _WithoutNull(GenerateJsonSchema):
    """In the models None stands for a key that was left out. A file can't say null."""

    def nullable_schema(self, schema: NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: WithDefaultSchema) -> JsonSchemaValue:
        if schema.get("default") is None:
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


@cache
def json_schema() -> str:
    """A file's `game` picks the part that applies, so that an editor reports only its faults."""
    definitions: JsonSchemaValue = {}
    for game in PACKAGES:
        own = format_of(game).document.model_json_schema(
            schema_generator=_WithoutNull, ref_template=f"#/$defs/{game}.{{model}}"
        )
        parts = own.pop("$defs")
        definitions |= {game: own} | {f"{game}.{name}": each for name, each in parts.items()}
    schema = {
        "$schema": _WithoutNull.schema_dialect,
        "title": f"Hitchpost character file, format {FORMAT}",
        "type": "object",
        "required": ["game"],
        "properties": {"game": {"enum": list(PACKAGES)}},
        "allOf": [
            {"if": {"properties": {"game": {"const": game}}}, "then": {"$ref": f"#/$defs/{game}"}}
            for game in PACKAGES
        ],
        "$defs": definitions,
    }
    return json.dumps(schema, indent=2) + "\n"


if __name__ == "__main__":
    print(json_schema(), end="")
