"""The SDK's use of pydantic: a base model, portable schemas and readable errors."""

import difflib
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel


class Model(BaseModel):
    """A base for arguments, results and settings: camelCase outside, no unknown keys."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        extra="forbid",
        frozen=True,
    )


class UserOnly:
    """Marks a setting that a workspace file can't set: `Annotated[str, UserOnly]`.

    A workspace file arrives with a cloned repository, so it must not choose a program to run
    or weaken a safeguard.
    """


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
    lines = []
    for fault in error.errors():
        steps = fault["loc"]
        place = "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps).lstrip(".")
        problem = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden":
            known = field_keys(model) if len(steps) == 1 else ()
            problem = f"unknown key; {suggest(str(steps[-1]), known)}"
        lines.append(f"{place}: {problem}" if place else problem)
    return lines


def suggest(word: str, known: Iterable[str]) -> str:
    """The repair for a name that isn't one of the known ones."""
    known = list(known)
    if close := difflib.get_close_matches(word, known, n=1):
        return f"did you mean {close[0]}?"
    return f"use one of {', '.join(known)}" if known else "remove it"
