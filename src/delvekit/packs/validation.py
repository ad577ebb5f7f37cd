"""Checking a pack's shape with pydantic, and saying what it finds in an author's words."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from delvekit.errors import suggest
from delvekit.packs.layers import Table
from delvekit.packs.lines import Key
from delvekit.packs.problems import MAX_SUGGESTIONS, Report

S = TypeVar("S", bound=BaseModel)

_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "string": "text in quotes",
    "bool": "true or false",
    "list": "a list in [ ]",
    "tuple": "a list in [ ]",
    "dict": "a table",
    "model": "a table",
}
_BOUNDS = {
    "greater_than_equal": "is too small: the limit is {ge}",
    "less_than_equal": "is too large: the limit is {le}",
    "greater_than": "is too small: it must be over {gt}",
    "less_than": "is too large: it must be under {lt}",
    "string_too_long": "is too long: the limit is {max_length} characters",
    "too_long": "is too long: the limit is {max_length} entries",
    "too_short": "is too short: it needs at least {min_length}",
}


def validate(model: type[S], data: Table, report: Report) -> S:
    """The data as a spec. Whatever is misshapen is reported and taken out of `data`, so that the
    rest can still be built and its faults found in the same run."""
    first = True
    while True:
        try:
            return model.model_validate(data)
        except ValidationError as failure:
            faults = _by_key(data, failure.errors(include_url=False))
        if first:  # Later faults come of what was taken out.
            for key, errors in faults.items():
                report.errors.append((key, *_describe(model, key, errors, report)))
            first = False
        holders = [holder for key in faults if (holder := _holder(data, key))]
        if not holders:
            report.raise_errors()
        for table, key in holders:
            table.pop(str(key[-1]), None)
            report.dropped.add(key)


def _by_key(data: Table, errors: list[ErrorDetails]) -> dict[Key, list[ErrorDetails]]:
    faults: dict[Key, list[ErrorDetails]] = {}
    for error in errors:
        node: Any = data
        key: Key = ()
        for step in error["loc"]:  # pydantic's path also names the branches of unions.
            if _holds(node, step):
                node, key = node[step], (*key, step)
        if error["type"] == "missing":
            key = (*key, error["loc"][-1])
        faults.setdefault(key, []).append(error)
    # Of a union's branches, the one that got furthest is the one that the author meant.
    parents = {key[:n] for key in faults for n in range(len(key))}
    return {key: errors for key, errors in faults.items() if key not in parents}


def _holds(node: Any, step: str | int) -> bool:
    if isinstance(node, list):
        return isinstance(step, int) and step < len(node)
    return isinstance(node, dict) and step in node


def _holder(data: Table, key: Key) -> tuple[Table, Key] | None:
    """The last table on the path, and its key. A list goes whole, since its entries are numbered."""
    node: Any = data
    holder = None
    for n, step in enumerate(key):
        if not _holds(node, step):
            break
        if isinstance(node, dict):
            holder = node, key[: n + 1]
        node = node[step]
    return holder


def _describe(
    model: type[BaseModel], key: Key, errors: list[ErrorDetails], report: Report
) -> tuple[str, str]:
    error = errors[0]
    kind, shown, context = error["type"], _show(error["input"]), error.get("ctx", {})
    if kind == "extra_forbidden":
        known = {name for spec in _types_at(model, key[:-1]) for name in _fields(spec)}
        hint = len(report.errors) < MAX_SUGGESTIONS
        return "This key is unknown", suggest(str(key[-1]), known) if hint else ""
    if kind == "missing":
        return "This key is missing", f"Add {key[-1]} = ..."
    if kind in ("literal_error", "enum"):
        choices = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return f"{shown} is not one of the choices", suggest(str(error["input"]), choices)
    if kind in _BOUNDS:
        return f"{shown} {_BOUNDS[kind].format(**context)}.", ""
    wanted = [_WANTED.get(error["type"].partition("_")[0]) for error in errors]
    if choices := list(dict.fromkeys(filter(None, wanted))):
        return f"{shown} will not do here", f"Write {' or '.join(choices)}."
    return str(context.get("error", error["msg"])), ""


def _show(value: Any) -> str:
    if isinstance(value, dict | list):
        return "A table" if isinstance(value, dict) else "This list"
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) < 60 else f"{text[:57]}..."


def _fields(spec: Any) -> dict[str, Any]:
    if not (get_origin(spec) is None and isinstance(spec, type) and issubclass(spec, BaseModel)):
        return {}
    return {field.alias or name: field.annotation for name, field in spec.model_fields.items()}


def _types_at(annotation: Any, key: Key) -> Iterator[Any]:
    """The specs that may stand at a key."""
    if fields := _fields(annotation):
        if not key:
            yield annotation
        elif key[0] in fields:
            yield from _types_at(fields[str(key[0])], key[1:])
    else:
        inner = key[1:] if get_origin(annotation) in (dict, list, tuple) else key
        for argument in get_args(annotation):
            yield from _types_at(argument, inner)
