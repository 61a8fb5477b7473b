"""An edit to one cell of a Jupyter notebook."""

import json
from typing import Any

from .draft import Draft


def edit_cell(
    draft: Draft, path: str, cell_id: object, action: object, source: str, cell_type: object
) -> None:
    before = draft.read(path) or ""
    try:
        notebook = json.loads(before)
        cells: list[dict[str, Any]] = notebook["cells"]
        content: dict[str, object] = {"source": source.splitlines(keepends=True)}
        if cell_type:
            content["cell_type"] = cell_type
        if action == "insert":
            place = _index(cells, cell_id) + 1 if cell_id else 0
            cells.insert(place, {"cell_type": "code", "metadata": {}, **content})
        elif action == "delete":
            del cells[_index(cells, cell_id)]
        else:
            cells[_index(cells, cell_id)].update(content)
    except (ValueError, LookupError, TypeError, AttributeError):
        draft.fragment(path, "", source)
    else:
        draft.edit(path, before, json.dumps(notebook, indent=1, ensure_ascii=False) + "\n")


def _index(cells: list[dict[str, Any]], cell_id: object) -> int:
    ids = [cell.get("id") for cell in cells]
    if cell_id in ids:
        return ids.index(cell_id)
    return int(str(cell_id).removeprefix("cell-"))  # cells without ids go by position
