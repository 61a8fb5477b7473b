"""Turns any supported file into upright RGB pages. Nothing else ever opens the user's file."""

from .document import Document, looks_like_image, open_document
from .page import Page

__all__ = ["Document", "Page", "looks_like_image", "open_document"]
