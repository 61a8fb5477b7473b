"""What every host's installer shares: a plan of file edits, and the version gate around it."""

from .installer import Installation, Installer, Target
from .json_file import JsonFile
from .plan import ChangedMeanwhile, Plan
from .program import own_program

__all__ = [
    "ChangedMeanwhile",
    "Installation",
    "Installer",
    "JsonFile",
    "Plan",
    "Target",
    "own_program",
]
