"""Failures, split by who can act on them."""


class ToolError(Exception):
    """The model can repair this. Its text, which names the repair, is the tool's result."""


class UserError(Exception):
    """A person has to repair this. Its text is shown without a traceback."""


class IncompatibleVersion(UserError):
    """A host or the SDK is outside the range that a plugin supports."""

    code = "incompatible-version"

    def __str__(self) -> str:
        return f"{self.code}: {super().__str__()}"


def describe(error: BaseException) -> str:
    """One line that names the cause, for any exception."""
    if isinstance(error, ToolError | UserError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"{type(error).__name__}: {error}"
