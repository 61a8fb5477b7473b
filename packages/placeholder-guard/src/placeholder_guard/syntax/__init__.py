"""Tells code from comments and strings, in any language."""
