"""Merges the layers through a plugin's model. A bad value costs that value and no other."""

import difflib
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import yaml
from pydantic import BaseModel, ValidationError

from ..models import UserOnly, explain, field_keys, portable_schema, suggest
from .layers import Resolved


class Layer(NamedTuple):
    origin: str
    content: bytes | Mapping[str, Any]
    """A whole YAML file, or the plugin's own values."""
    trusted: bool = True


class _Unusable(Exception):
    """A layer or a value has to be ignored."""


def merge(
    plugin: str, model: type[BaseModel], layers: Sequence[Layer], problems: Sequence[str]
) -> Resolved:
    problems = list(problems)
    values: dict[str, Any] = {}
    origins: dict[str, str] = {}
    for layer in layers:
        try:
            section = _section(layer.content, plugin, model)
        except _Unusable as fault:
            problems.append(f"{layer.origin}: {fault}. Its settings are ignored until then")
            continue
        for written, value in section.items():
            if value is None:
                continue
            try:
                key, value = _check(str(written), value, model, values, layer.trusted)
            except _Unusable as fault:
                problems.append(f"{layer.origin}: {plugin}.{fault} (this value is ignored)")
            else:
                values[key], origins[key] = value, layer.origin
    return Resolved(model.model_validate(values), origins, problems)


def _section(
    content: bytes | Mapping[str, Any], plugin: str, model: type[BaseModel]
) -> Mapping[Any, Any]:
    if not isinstance(content, bytes):
        return content
    try:
        document = yaml.safe_load(io.BytesIO(content)) or {}  # a stream's errors quote no text
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        fault = " ".join(str(error).replace('in "<file>",', "at").split())
        raise _Unusable(f"{fault}. Repair the YAML") from error
    if not isinstance(document, dict):
        raise _Unusable(f"put the settings under a `{plugin}:` line")
    by_name = {str(name): section for name, section in document.items()}
    if name := _spelling(plugin, by_name):
        if not isinstance(section := by_name[name] or {}, dict):
            raise _Unusable(f"put `name: value` lines under `{name}:`")
        if section:
            return section
    if misspelt := difflib.get_close_matches(plugin, by_name.keys() - {name}, n=1, cutoff=0.85):
        raise _Unusable(f"rename `{misspelt[0]}` to `{plugin}`")
    if loose := [key for key in by_name if _spelling(key, field_keys(model))]:
        raise _Unusable(f"indent `{loose[0]}` under a `{plugin}:` line")
    return {}


def _check(
    written: str, value: Any, model: type[BaseModel], accepted: Mapping[str, Any], trusted: bool
) -> tuple[str, Any]:
    """The key and value in the model's own spelling."""
    keys = field_keys(model)
    key = _spelling(written, keys)
    if key is None:
        raise _Unusable(f"{written}: unknown setting; {suggest(written, keys)}")
    marks = model.model_fields[keys[key]].metadata
    if not trusted and any(mark is UserOnly or isinstance(mark, UserOnly) for mark in marks):
        raise _Unusable(f"{key}: a workspace can't set this; move it to your own config.yaml")
    if isinstance(value, str):
        choices = portable_schema(model)["properties"][key].get("enum", ())
        value = _spelling(value, (c for c in choices if isinstance(c, str))) or value
    try:
        model.model_validate({**accepted, key: value})
    except ValidationError as error:
        raise _Unusable("; ".join(explain(error, model)[:3])) from error
    return key, value


def _spelling(word: str, known: Iterable[str]) -> str | None:
    """The known word that differs at most in letter case, hyphens and underscores."""

    def fold(text: str) -> str:
        return text.strip().casefold().replace("-", "").replace("_", "")

    return next((candidate for candidate in known if fold(candidate) == fold(word)), None)
