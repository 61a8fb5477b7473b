"""The dots and brackets that set a remark off from the text around it."""

DOTS = ("...", "…", "⋯", ". . .", "。。。", "・・・", "···", "⋮", "．．．")
OPENING, CLOSING = "([<{（【［「《〈*_", ")]>}）】］」》〉*_"
RULERS = " \t-=~*#/_|!+—–─━═"


def has_dots(text: str) -> bool:
    return any(map(text.__contains__, DOTS))


def is_bracketed(text: str) -> bool:
    closing = text[0] if text.startswith(("*", "_")) else CLOSING  # emphasis ends as it began
    return len(text) > 2 and text[0] in OPENING and text.rstrip(".。,")[-1:] in closing


def is_framed(text: str) -> bool:
    """Whether it is set off by leading dots or by brackets."""
    text = text.strip(RULERS)
    return text.lstrip(OPENING + " ").startswith(DOTS) or is_bracketed(text)
