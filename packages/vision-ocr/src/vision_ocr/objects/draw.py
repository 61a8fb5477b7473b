"""Shows detected objects on their image."""

import io
import zlib
from collections.abc import Iterable

from PIL import ImageDraw, ImageFont

from ..images import Page
from ..results import DetectedObject


def draw_boxes(page: Page, objects: Iterable[DetectedObject]) -> bytes:
    """A PNG file the size of the page."""
    image = page.image.convert("RGB").resize(page.size)
    unit = max(2, round(min(page.size) / 250))
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(7 * unit)
    for item in objects:
        x, y, width, height = item.box
        colour = f"hsl({zlib.crc32(ascii(item.label).encode()) % 360}, 90%, 32%)"
        draw.rectangle((x, y, x + max(0, width), y + max(0, height)), outline=colour, width=unit)
        caption, corner = f" {item.label} {item.confidence:.2f} ", (max(0, x), max(0, y - 9 * unit))
        right = corner[0] + draw.textlength(caption, font)
        draw.rectangle((*corner, right, corner[1] + 9 * unit), colour)
        draw.text(corner, caption, "white", font)
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
