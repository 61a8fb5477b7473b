"""Sets or removes one table of a TOML text, keeping its comments and layout."""

from collections.abc import Mapping

import tomlkit
from tomlkit.items import Comment, Table


def with_table(text: str, parent: str, name: str, values: Mapping[str, object] | None) -> str:
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    newline = "\r\n" if "\r\n" in text else "\n"
    text = _edit(text.removeprefix(mark).replace("\r\n", "\n"), parent, name, values)
    return mark + text.replace("\n", newline)


def _edit(text: str, parent: str, name: str, values: Mapping[str, object] | None) -> str:
    document = tomlkit.parse(text)
    tables = document.get(parent, {})
    is_inline = isinstance(tables, tomlkit.items.InlineTable)
    if values is None:
        return _without(text, document, parent, name)
    if name in tables:
        tables[name].update({k: v for k, v in values.items() if tables[name].get(k) != v})
    elif is_inline:
        tables[name] = values
    else:
        # At the end and after one line break, so that removing it restores the text exactly.
        return text + ("\n" if text else "") + tomlkit.dumps({parent: {name: values}})
    return tomlkit.dumps(document)


def _without(text: str, document: tomlkit.TOMLDocument, parent: str, name: str) -> str:
    tables = document.get(parent, {})
    table = tables[name]
    block = tomlkit.dumps({parent: {name: table.unwrap()}})
    if text.startswith(block):
        rest = text.removeprefix(block).removeprefix("\n")
    else:
        rest = text.replace(f"\n{block}", "", 1)
    del tables[name]
    if _holds(rest, parent, document.unwrap()):
        return rest
    # The user has edited our table. To tomlkit, the comments that follow it belong to it.
    body = table.value.body if isinstance(table, Table) else ()
    comments = [item.as_string() for _, item in body if isinstance(item, Comment)]
    return tomlkit.dumps(document) + "".join(comments)


def _holds(text: str, parent: str, expected: dict[str, object]) -> bool:
    try:
        found = tomlkit.parse(text).unwrap()
    except tomlkit.exceptions.TOMLKitError:
        return False
    return {parent: {}} | found == {parent: {}} | expected
