"""Commands can write unseen, so files are copied before one runs, and compared afterwards."""
