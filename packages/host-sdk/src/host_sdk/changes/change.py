"""What a plugin sees of a call that changes a file."""

from typing import Literal, NamedTuple

Kind = Literal["write", "edit", "fragment", "append", "delete", "unseen"]


class FileChange(NamedTuple):
    """One file, before and after. The path is absolute; the texts have no byte-order mark.

    | kind       | what happens                         | before             | after         |
    |------------|--------------------------------------|--------------------|---------------|
    | `write`    | the whole file is written            | all, None when new | all           |
    | `edit`     | part of it is replaced               | all                | all           |
    | `fragment` | a part that can't be placed in it    | the old part       | the new part  |
    | `append`   | text is added at its end             | None               | what is added |
    | `delete`   | it is removed, or moved away         | None               | None          |
    | `unseen`   | it is binary, or a program writes it | None               | None          |
    """

    path: str
    before: str | None
    after: str | None
    kind: Kind = "write"

    @property
    def whole_file(self) -> bool:
        return self.kind == "write"
