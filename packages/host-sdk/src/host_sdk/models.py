"""The SDK's use of pydantic: a base model, portable schemas and readable errors."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from .errors import ToolError


class Model(BaseModel):
    """A base for arguments, results and settings: camelCase outside, no unknown keys."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        extra="forbid",
        frozen=True,
    )


def parse_arguments(tool: str, model: type[BaseModel], arguments: object) -> Any:
    """A tool's validated arguments. Raises `ToolError` with every fault."""
    try:
        return model.model_validate(_without_blanks({} if arguments is None else arguments, model))
    except ValidationError as error:
        faults = "\n".join(explain(error, model))
        raise ToolError(f"bad arguments for {tool}:\n{faults}") from error


def _without_blanks(value: object, annotation: Any) -> object:
    """Models send `null` or `[]` for an optional argument that they mean to leave out."""
    if isinstance(value, list):
        return [_without_blanks(item, annotation) for item in value]
    models = _models_in(annotation)
    if not isinstance(value, dict) or len(models) != 1:
        return value
    fields = models[0].model_fields
    fields = fields | {key: fields[name] for key, name in field_keys(models[0]).items()}
    return {
        key: _without_blanks(item, fields[key].annotation) if key in fields else item
        for key, item in value.items()
        if key not in fields or fields[key].is_required() or item not in (None, [])
    }


def _models_in(annotation: Any) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for part in get_args(annotation) for model in _models_in(part)]


def field_keys(model: type[BaseModel]) -> dict[str, str]:
    """Each field's name by the key that users write."""
    return {field.alias or name: name for name, field in model.model_fields.items()}


def portable_schema(model: type[BaseModel]) -> dict[str, Any]:
    """A JSON Schema that every model provider takes: no `$ref`, titles or null branches."""
    schema = model.model_json_schema()
    definitions = schema.pop("$defs", {})
    schema.pop("description", None)

    def simplify(node: Any, inside: tuple[str, ...]) -> Any:
        if isinstance(node, list):
            return [simplify(item, inside) for item in node]
        if not isinstance(node, dict):
            return node
        node = {k: v for k, v in node.items() if k not in ("title", "discriminator")}
        if node.get("default", ...) is None:
            del node["default"]
        if reference := node.pop("$ref", None):
            name = reference.rpartition("/")[2]
            target = {"type": "object"} if name in inside else definitions[name]
            return simplify(target | node, (*inside, name))
        if branches := node.pop("anyOf", None):
            branches = [branch for branch in branches if branch != {"type": "null"}]
            if len(branches) == 1:
                return simplify(branches[0] | node, inside)
            node["anyOf"] = branches
        if node.get("type") == "array":
            node.setdefault("items", {})
        for key in node.keys() & {"items", "prefixItems", "additionalProperties", "anyOf", "oneOf"}:
            node[key] = simplify(node[key], inside)
        if "properties" in node:
            node["properties"] = {k: simplify(v, inside) for k, v in node["properties"].items()}
        return node

    return dict(simplify(schema, ()))


def explain(error: ValidationError, model: type[BaseModel]) -> list[str]:
    """One `place: problem` line for each fault."""
    return [
        ": ".join(filter(None, [place_of(fault["loc"]), problem_of(fault, model)]))
        for fault in error.errors()
    ]


def place_of(steps: Sequence[str | int]) -> str:
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps).lstrip(".")


def problem_of(fault: Mapping[str, Any], model: type[BaseModel]) -> str:
    if fault["type"] == "extra_forbidden":
        known = field_keys(model) if len(fault["loc"]) == 1 else ()
        return f"unknown key; {suggest(str(fault['loc'][-1]), known)}"
    return str(fault["msg"]).removeprefix("Value error, ")


def suggest(word: str, known: Iterable[str]) -> str:
    """The repair for a name that isn't one of the known ones."""
    known = list(known)
    if close := difflib.get_close_matches(word, known, n=1):
        return f"did you mean {close[0]}?"
    return f"use one of {', '.join(known)}" if known else "remove it"
