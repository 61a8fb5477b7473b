"""Languages, in tesseract's spelling."""

import re
from collections.abc import Sequence

from .errors import VisionError

EMBEDDED = frozenset(
    re.findall(
        r"\w+",
        """afr cat ces chi_sim chi_tra cym dan deu eng est eus fil fin fra gle glg hrv hun ind
        isl ita jpn lat lav lit ltz msa nld nor pol por ron slk slv spa sqi swa swe tur""",
    )
)
"""Those whose letters the embedded engine has."""

OTHER_SCRIPTS = re.findall(
    r"\S+",
    """rus+ukr+bul+srp+bel+kaz+mkd kor ara+fas+urd heb+yid hin+mar+nep tha vie ell
    ben tam tel kan mal guj pan sin kat hye amh khm lao mya""",
)
"""The languages of each script that it lacks, commonest first."""

_NAME = re.compile(r"(script/)?[A-Za-z][A-Za-z0-9_]{0,40}")


def parse(text: str) -> list[str]:
    """No name that passes can be read as an option or a path."""
    names = [name for name in re.split(r"[+,\s]+", text) if name]
    if not names or not all(map(_NAME.fullmatch, names)):
        raise VisionError(f"languages: {text!r} is not in tesseract's spelling, such as eng+rus")
    return [name.lower() if len(name.partition("_")[0]) == 3 else name for name in names]


def how_to_install(names: Sequence[str]) -> str:
    if any(len(name) == 2 for name in names):
        return "use tesseract's three-letter names, such as eng, rus or chi_sim"
    packages = " ".join(f"tesseract-ocr-{re.sub('[_/]', '-', name).lower()}" for name in names)
    commands = f"apt install {packages}; brew install tesseract-lang"
    return f"install tesseract with that language ({commands})"
