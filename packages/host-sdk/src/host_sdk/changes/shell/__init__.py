"""What a POSIX shell command would write, as far as its text shows. Nothing is ever run."""

from .effects import read_script

__all__ = ["read_script"]
