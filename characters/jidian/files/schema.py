"""The published JSON Schema. Run this module to print it."""

import json
from functools import cache

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import NullableSchema, WithDefaultSchema

from characters.jidian.files.shape import Document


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
    schema = Document.model_json_schema(schema_generator=_WithoutNull)
    return json.dumps({"$schema": _WithoutNull.schema_dialect, **schema}, indent=2) + "\n"


if __name__ == "__main__":
    print(json_schema(), end="")
