"""What a PowerShell command would write, as far as its text shows. Nothing is ever run.

`tokens` splits a script into statements, and `walker` follows them. `expressions` works out
values, and `cmdlets` stands in for commands.
"""

from .walker import read_script

__all__ = ["read_script"]
