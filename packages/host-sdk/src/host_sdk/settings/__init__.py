"""Settings in layers. Later wins: defaults, the user's file, the workspace's file, the host."""

from .declaration import LeanSettings, Setting, UserOnly
from .layers import HOST_LAYER, WORKSPACE_FILE, Resolved, settings_files
from .resolver import Resolver

__all__ = [
    "HOST_LAYER",
    "WORKSPACE_FILE",
    "LeanSettings",
    "Resolved",
    "Resolver",
    "Setting",
    "UserOnly",
    "settings_files",
]
