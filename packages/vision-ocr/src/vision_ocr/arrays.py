"""Names for the arrays that the engine passes around."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Pixels: TypeAlias = NDArray[Any]
"""Bytes, as rows by columns by red, green and blue."""
