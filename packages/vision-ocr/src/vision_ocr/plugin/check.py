"""What `doctor` runs."""

import os
import tempfile

from PIL import Image, ImageDraw

from host_sdk import Context, UserError

from ..options import Options
from ..vision import Vision

_SAMPLE = "Order 2048"


def read_a_sample(ctx: Context[Options]) -> str:
    image = Image.new("RGB", (320, 80), "white")
    ImageDraw.Draw(image).text((20, 20), _SAMPLE, "black", font_size=36)
    vision = Vision(ctx.settings)
    with tempfile.TemporaryDirectory(prefix="vision-ocr-") as folder:
        image.save(path := os.path.join(folder, "sample.png"))
        reading, detection = vision.ocr_image(path), vision.detect_objects(path)
    if error := reading.error or detection.error:
        raise UserError(f"{error}. {reading.note or ''}".strip())
    if "2048" not in reading.text:
        raise UserError(f"read {reading.text!r} for {_SAMPLE!r}; check ocrCommand and ocrLanguages")
    if detection.skipped:
        return "read a sample image; for objects, run `vision-ocr setup detector`"
    return "read a sample image and ran the detector"
