"""Settings in layers. Later wins: defaults, the user's file, the workspace's file, the host."""

from .layers import WORKSPACE_FILE, LeanSettings, Resolved, model_of, settings_files
from .resolver import Resolver

__all__ = ["WORKSPACE_FILE", "LeanSettings", "Resolved", "Resolver", "model_of", "settings_files"]
