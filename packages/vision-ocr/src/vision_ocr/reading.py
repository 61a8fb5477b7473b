"""Reads the chosen pages of a file into one result, which says what it lacks."""

from dataclasses import dataclass, field

from .budget import Budget
from .engines import Engine, PageText
from .images import Document, Page
from .layout import Line
from .results import OcrResult, Place, Rectangle, TextLine
from .selection import Selection

_DOUBTFUL_BELOW = 0.85
_UNREAD = (
    "could not be read: it is blurred, or in a script that the embedded engine lacks, such as "
    "Cyrillic, Korean, Arabic, Hebrew, Hindi or Thai. Install tesseract with that language (for "
    "Korean: apt install tesseract-ocr-kor; brew install tesseract-lang), and name it in languages"
)


def read_document(
    document: Document, selection: Selection, engine: Engine, budget: Budget
) -> OcrResult:
    transcript = _Transcript(document.page_count)
    left = selection
    while left.pages:
        number, *later = left.pages
        page = document.page(number, left.region).turned(left.turns)
        text = engine.read(page, min(left.top, page.image.height - 1), budget)
        transcript.add(number, text)
        if text.stopped_at is not None:
            return transcript.result(left._replace(top=text.stopped_at, turns=text.page.turns))
        left = Selection(later, left.region)
        if later and budget.spent():
            return transcript.result(left)
    return transcript.result(None)


@dataclass
class _Transcript:
    page_count: int
    rows: list[str] = field(default_factory=list)
    lines: list[TextLine] = field(default_factory=list)
    unread: list[Place] = field(default_factory=list)
    stderr: str = ""
    has_text: bool = False

    def add(self, number: int, text: PageText) -> None:
        page = number if self.page_count > 1 else None
        if page:
            self.rows += [""] * bool(self.rows) + [f"--- page {page} ---"]
        for row, pieces in text.rows:
            self.rows.append(row)
            self.lines += [
                TextLine(
                    text=piece.text,
                    confidence=round(piece.confidence, 2),
                    line=len(self.rows),
                    box=_locate(text.page, piece),
                    page=page,
                )
                for piece in pieces
            ]
        self.unread += [Place(box=_locate(text.page, line), page=page) for line in text.unread]
        self.stderr = text.stderr or self.stderr
        self.has_text |= bool(text.rows)

    def result(self, left: Selection | None) -> OcrResult:
        notes = []
        if self.unread:
            notes.append(f"The text at each box in unread {_UNREAD}.")
        if left:
            notes.append("Stopped before the end: call ocr_image with this cursor for the rest.")
        failed = bool(self.unread) and not self.has_text and not left
        return OcrResult(
            ok=not failed,
            text="\n".join(self.rows),
            error=f"the text {_UNREAD}" if failed else None,
            note=" ".join(notes) if notes and not failed else None,
            exit_code=0,
            stderr_tail=self.stderr,
            page_count=self.page_count,
            partial=bool(left),
            cursor=left.cursor if left else None,
            lines=tuple(self.lines),
            doubtful=tuple(line for line in self.lines if line.confidence < _DOUBTFUL_BELOW),
            unread=tuple(self.unread),
        )


def _locate(page: Page, line: Line) -> Rectangle:
    rise = abs(line.angle) * line.width / 2
    return page.locate((line.left, line.top - rise, line.right, line.bottom + rise))
