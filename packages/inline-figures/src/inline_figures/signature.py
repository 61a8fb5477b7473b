"""Marks a file as one of our figures, so that only those are ever overwritten."""

import zlib

_SVG_MARK = b' data-generator="inline-figures"'
_PNG_MAGIC = b"\x89PNG\r\n\x1a\n"
_PNG_HEADER_END = 33
_PNG_TEXT = b"tEXtSoftware\0inline-figures"
_PNG_MARK = (len(_PNG_TEXT) - 4).to_bytes(4) + _PNG_TEXT + zlib.crc32(_PNG_TEXT).to_bytes(4)

HEAD_BYTES = 128
"""How much of a file's start `is_signed` needs."""


def signed_svg(svg: str) -> str:
    return f"<svg{_SVG_MARK.decode()}{svg.removeprefix('<svg')}"


def signed_png(png: bytes) -> bytes:
    return png[:_PNG_HEADER_END] + _PNG_MARK + png[_PNG_HEADER_END:]


def is_signed(head: bytes) -> bool:
    if head.startswith(_PNG_MAGIC):
        return head[_PNG_HEADER_END:].startswith(_PNG_MARK)
    return head.startswith(b"<svg" + _SVG_MARK)
