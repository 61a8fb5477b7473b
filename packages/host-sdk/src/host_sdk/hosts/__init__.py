"""Adapters. A host is a record in `registry`, and a folder: `decode`, `encode` and `install`."""
