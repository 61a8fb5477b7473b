"""The two ways to read a page, and the choice between them."""

from .. import languages
from ..errors import VisionError
from ..options import Options
from ..process import RunCommand
from .command import CommandEngine
from .contract import Engine, PageText, ProgramError

__all__ = ["Engine", "PageText", "ProgramError", "choose_engine"]


def choose_engine(options: Options, wanted: str, run: RunCommand, *, boxes: bool) -> Engine:
    names = languages.parse(wanted)
    lacking = [name for name in names if name not in languages.EMBEDDED]
    program = CommandEngine(options, run, names, boxes=boxes)
    if options.engine == "command" or (
        options.engine == "auto" and (options.ocr_command or lacking)
    ):
        return program
    if lacking:
        raise VisionError(
            f"the embedded engine can't read {'+'.join(lacking)}; set engine to auto, and "
            f"{languages.how_to_install(lacking)}"
        )
    from .embedded import EmbeddedEngine  # loads onnxruntime

    return EmbeddedEngine(program if options.engine == "auto" else None)
