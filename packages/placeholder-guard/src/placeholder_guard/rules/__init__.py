"""One module for each reason to refuse a change."""
