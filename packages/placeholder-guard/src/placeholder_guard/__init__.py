"""Refuses an agent's edits that replace real code with a placeholder or drop most of a file."""
