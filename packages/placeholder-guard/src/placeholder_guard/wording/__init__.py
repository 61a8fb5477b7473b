"""Finds added text that speaks to a reader, and grades how much it sounds like a stand-in."""
