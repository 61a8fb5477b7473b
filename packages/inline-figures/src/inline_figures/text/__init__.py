"""Text measured with the fonts that draw it, so that no system font is ever needed."""
