"""PDF pages, drawn by PDFium."""

import contextlib
import math
import threading
from collections.abc import Iterator
from typing import BinaryIO

import pypdfium2  # type: ignore[import-untyped]

from ..errors import VisionError
from ..results import Rectangle
from .page import Page

DPI = 200
_MAX_PIXELS = 40_000_000
_pdfium = threading.Lock()  # it isn't thread-safe, even across documents


class Pdf:
    def __init__(self, file: BinaryIO, path: str) -> None:
        self._path = path
        with self._library():
            self._document = pypdfium2.PdfDocument(file)
            self._document.init_forms()  # or what was typed into a form isn't drawn
            self.page_count = len(self._document)

    def page(self, number: int, region: Rectangle | None = None) -> Page:
        with self._library(), contextlib.closing(self._document[number - 1]) as source:
            width, height = source.get_size()
            zoom = min(DPI / 72, math.sqrt(_MAX_PIXELS / max(1, width * height)))
            with contextlib.closing(source.render(zoom)) as bitmap:
                image = bitmap.to_pil().convert("RGB")
        page = Page(image, image.size)
        return page.crop(region) if region else page

    def close(self) -> None:
        with _pdfium:
            self._document.close()

    @contextlib.contextmanager
    def _library(self) -> Iterator[None]:
        try:
            with _pdfium:
                yield
        except (pypdfium2.PdfiumError, ValueError) as error:
            if "password" in str(error).lower():
                raise VisionError(f"{self._path} needs a password; save a copy without") from error
            raise VisionError(f"{self._path} is a damaged or cut-off PDF ({error})") from error
