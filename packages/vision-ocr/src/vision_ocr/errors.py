"""The one failure that the engine reports."""


class VisionError(ValueError):
    """Its text names the cause and, where there is one, the repair."""
