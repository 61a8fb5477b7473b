"""Any kind of pixel to plain RGB or grey, with the text still visible."""

import numpy as np
from PIL import Image, ImageStat


def flatten(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        return _to_bytes(image)
    if image.has_transparency_data:
        return _on_backdrop(image.convert("RGBA"))
    mode = "L" if image.mode in ("1", "L") else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _to_bytes(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips at 255. The range in use may be 0-1, 12 bits or 16."""
    values = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0, neginf=0)
    values -= min(values.min(), 0)
    values *= 255 / (values.max() or 1)
    return Image.fromarray(np.rint(values, out=values).astype(np.uint8))


def _on_backdrop(image: Image.Image) -> Image.Image:
    """On black if the ink is light, on white if it is dark, and on grey if there is both."""
    alpha = image.getchannel("A")
    if alpha.getextrema() == (255, 255):
        return image.convert("RGB")
    shades = image.convert("L").histogram(alpha.point(lambda a: 255 * (a > 64)))
    light, dark, shown = sum(shades[200:]), sum(shades[:56]), sum(shades)
    if min(light, dark) > shown / 10:
        shade = 128
    else:
        shade = 0 if shown and ImageStat.Stat(shades).mean[0] > 128 else 255
    backdrop = Image.new("RGB", image.size, (shade,) * 3)
    backdrop.paste(image, mask=alpha)
    return backdrop
