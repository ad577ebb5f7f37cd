"""The JSON Schema of a pack's file."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from delvekit.packs.loading import PackSpec
from delvekit.packs.specs.rules import RulesSpec


class _ForToml(GenerateJsonSchema):
    """TOML has no null, and a key's title would only repeat its name."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        found = super().default_schema(schema)
        if not isinstance(found.get("default"), int | str) or found["default"] == "":
            found.pop("default", None)
        return found

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema_text() -> str:
    schema = PackSpec.model_json_schema(schema_generator=_ForToml)
    # The defaults of these come from the ruleset.
    for name in (RulesSpec.__name__, "ToHitSpec", "CriticalSpec", "ChecksSpec"):
        for key in schema["$defs"][name]["properties"].values():
            key.pop("default", None)
    header = {"$schema": _ForToml.schema_dialect, "title": "Delvekit pack"}
    return json.dumps(header | schema | header, indent=2) + "\n"
