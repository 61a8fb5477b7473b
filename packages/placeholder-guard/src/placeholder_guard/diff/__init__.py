"""Finds where two versions of a file differ, and what is lost there."""
