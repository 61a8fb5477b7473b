"""What a POSIX shell command would write, as far as its text shows. Nothing is ever run."""

from .flow import read_script

__all__ = ["read_script"]
