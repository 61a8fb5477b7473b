"""The allow-list: every element, attribute and CSS property that raw SVG may keep."""

from collections.abc import Iterable


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


def loosely(name: str) -> str:
    """One spelling for `stroke-width`, `strokeWidth` and `svg:STROKE_WIDTH`."""
    return name.rpartition(":")[2].lower().replace("-", "").replace("_", "")


def by_loose_name(names: Iterable[str]) -> dict[str, str]:
    return {loosely(name): name for name in names}


REFUSED = _names("script iframe embed object")
SHAPES = _names("rect circle ellipse line polyline polygon path")
TEXTS = _names("text tspan textPath")
ELEMENTS = (
    SHAPES
    | TEXTS
    | _names(
        """svg g defs symbol use marker clipPath mask pattern linearGradient radialGradient stop
        title desc style filter feBlend feColorMatrix feComponentTransfer feComposite feDropShadow
        feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feMerge feMergeNode feMorphology
        feOffset feTurbulence feDisplacementMap"""
    )
)

COLOUR_PROPERTIES = _names("fill stroke color stop-color flood-color background background-color")
INHERITED = _names(
    """fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray
    stroke-dashoffset stroke-linecap stroke-linejoin stroke-miterlimit color visibility marker
    marker-start marker-mid marker-end clip-rule paint-order shape-rendering font font-family
    font-size font-style font-weight letter-spacing text-anchor text-transform text-decoration
    dominant-baseline alignment-baseline direction writing-mode"""
)
PROPERTIES = (
    COLOUR_PROPERTIES
    | INHERITED
    | _names(
        """opacity display overflow stop-opacity flood-opacity clip-path mask filter transform
        transform-origin baseline-shift vector-effect rx ry r"""
    )
)
ATTRIBUTES = (PROPERTIES - {"background", "background-color", "font"}) | _names(
    """id class style href x y dx dy x1 y1 x2 y2 cx cy fx fy width height d points pathLength
    rotate textLength lengthAdjust startOffset viewBox preserveAspectRatio refX refY markerWidth
    markerHeight markerUnits orient offset gradientUnits gradientTransform spreadMethod
    patternUnits patternContentUnits patternTransform clipPathUnits maskUnits maskContentUnits
    filterUnits primitiveUnits in in2 result mode type values operator k1 k2 k3 k4 stdDeviation
    slope intercept tableValues radius baseFrequency numOctaves seed scale xChannelSelector
    yChannelSelector aria-label"""
)
FUNCTIONS = _names(
    """rgb rgba hsl hsla hwb lab lch oklab oklch color light-dark var calc url matrix translate
    translatex translatey scale rotate skewx skewy blur drop-shadow"""
)
