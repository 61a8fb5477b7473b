"""Hand-written SVG: repaired, rebuilt from an allow-list, themed and reviewed.

repair -> sanitise -> cascade -> survey -> schemes and checks -> flatten, for the rasteriser
"""

import copy
import re

from lxml import etree

from inline_figures import png, review
from inline_figures.errors import SpecError
from inline_figures.geometry import Box
from inline_figures.raw import checks, classes, css, schemes
from inline_figures.raw.cascade import own_styles
from inline_figures.raw.flatten import flattened
from inline_figures.raw.sanitise import Element, sanitise
from inline_figures.raw.survey import Survey
from inline_figures.raw.values import NUMBER, length
from inline_figures.spec import MOST_BYTES
from inline_figures.text import fonts
from inline_figures.theme import PALETTES, ThemeName

_NAMESPACE = "http://www.w3.org/2000/svg"
_MOST_ASPECT = 100


def sanitize_svg(markup: str) -> str:
    """The SVG made safe to show, with the theme's classes and arrow marker. Raises SpecError."""
    return RawFigure(markup, "", (640, 360)).svg


class RawFigure:
    def __init__(self, markup: str, title: str, box: tuple[int, int]) -> None:
        if len(markup) > MOST_BYTES:
            raise SpecError(f"spec.svg: over {MOST_BYTES // 1024} KB; simplify the figure")
        self._root, authored, self._removed = root, _, _ = sanitise(markup)
        self._theme = classes.theme_rules([p for p in ("fill", "color") if not root.get(p)])
        self._authored = authored
        self._canvas = self._find_canvas()
        self._scale = min(box[0] / self._canvas.w, box[1] / self._canvas.h)
        self._furnish(title)
        light, dark = self._survey("light"), self._survey("dark")
        fixed = schemes.has_own_ground(light, dark)
        if fixed:
            # The theme must then suit the author's ground, whatever the reader's scheme.
            self._theme = [rule for rule in self._theme if not rule.scheme]
        if repairs := schemes.repaint(light, None if fixed else dark):
            self._authored = [*authored, *repairs]
            light = self._survey("light")
        self._light = light

    @property
    def svg(self) -> str:
        root = copy.deepcopy(self._root)
        style = etree.Element("style")
        style.text = css.written([*self._theme, *self._authored])
        root.insert(int(root[0].tag == "title"), style)
        return _serialised(root)

    def warnings(self) -> list[str]:
        removed = [
            f"spec.svg: {what} was removed; draw it with shapes and text"
            for what in dict.fromkeys(self._removed)
        ]
        words = ("".join(text.itertext()) for text in self._root.iter("text"))
        missing = review.missing_glyphs(" ".join(string.split()) for string in words)
        return [*removed, *checks.problems(self._light, self._scale), *missing]

    def to_png(self, theme: ThemeName) -> bytes:
        root = flattened(self._light if theme == "light" else self._survey(theme))
        width = png.pixel_width(self._canvas.w, self._canvas.h, self._scale)
        # Only text that could not be outlined, such as text on a path, needs fonts.
        needed = fonts.FAMILIES if root.find(".//text") is not None else ()
        paths = [fonts.path(family) for family in needed]
        return png.rasterise_in_child(_serialised(root), width, PALETTES[theme]["paper"], paths)

    def _survey(self, theme: ThemeName, canvas: Box | None = None) -> Survey:
        styles = own_styles(self._root, [*self._theme, *self._authored], theme)
        return Survey(self._root, styles, canvas or self._canvas)

    def _find_canvas(self) -> Box:
        """The viewBox; without one, the stated size; without that, what is drawn."""
        root = self._root
        numbers = [length(number) for number in re.findall(NUMBER, root.get("viewBox", "")[:200])]
        size = [length(root.get(name)) for name in ("width", "height")]
        if len(numbers) == 4:
            canvas = Box(*numbers)
        elif min(size) > 0:
            canvas = Box(0, 0, *size)
        else:
            survey = self._survey("light", Box(0, 0, 640, 360))
            corners = [c for mark in (*survey.shapes, *survey.texts) for c in mark.box.corners]
            canvas = Box.around(corners or [(0, 0), (616, 336)]).inset(-12, -12)
        shorter, longer = sorted((canvas.w, canvas.h))
        if shorter < 1e-3 or longer > shorter * _MOST_ASPECT:
            raise SpecError(
                f"spec.svg: the canvas is {canvas.w:g} x {canvas.h:g}; "
                'use a viewBox near "0 0 640 360"'
            )
        return canvas

    def _furnish(self, title: str) -> None:
        """Sizes the root, and adds the title, the arrow marker and the page."""
        root, canvas = self._root, self._canvas
        for name in ("x", "y", "preserveAspectRatio", "transform"):
            root.attrib.pop(name, None)
        scale = max(self._scale, min(1, 2000 / max(canvas.w, canvas.h)))
        root.set("viewBox", " ".join(f"{number:g}" for number in canvas))
        root.set("width", f"{canvas.w * scale:g}")
        root.set("height", f"{canvas.h * scale:g}")
        root.set("role", "img")

        page = etree.Element("rect", {"class": "paper"})
        for name, number in zip(("x", "y", "width", "height"), canvas, strict=True):
            page.set(name, f"{number:g}")
        style = own_styles(root, self._authored, "light")[root]
        if (ground := style.get("background-color", style.get("background", ""))).startswith("#"):
            page.set("style", f"fill:{ground}")
        furniture = [page]
        if not root.xpath("//marker[@id='arr']"):
            furniture.insert(0, etree.fromstring(f"<defs>{classes.ARROW}</defs>"))
        heading = root.find("title")
        if heading is None and (words := title or " ".join(root.xpath("string(//text)").split())):
            heading = etree.Element("title")
            heading.text = words
        if heading is not None:
            if heading.getparent() is root:
                root.remove(heading)
            furniture.insert(0, heading)
        root[:0] = furniture


def _serialised(root: Element) -> str:
    root.set("xmlns", _NAMESPACE)
    return etree.tostring(root, encoding="unicode")
