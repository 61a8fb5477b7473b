"""The old bytes of files that a flagged change overwrote.

Each backup is one file, written atomically: a line of JSON, then the bytes. With no index to
share, parallel processes need no lock and a kill can't leave the store half-updated.
"""

import hashlib
import json
import os
import stat
import time
from contextlib import suppress
from typing import NamedTuple

from host_sdk import UserError, write_atomically

FORMAT_VERSION = 1
MAX_AGE_SECONDS = 30 * 24 * 3600
MAX_TOTAL_BYTES = 256 * 1024 * 1024
MAX_COUNT = 2000
_SUFFIX = ".backup"
_LONGEST_HEADER = 64 * 1024


class Backup(NamedTuple):
    saved_ns: int
    path: str
    size: int
    mode: int
    sha256: str
    location: str

    def read(self) -> bytes:
        with open(self.location, "rb") as file:
            file.readline(_LONGEST_HEADER)
            content = file.read()
        if hashlib.sha256(content).hexdigest() != self.sha256:
            raise UserError(f"the backup {self.location} is damaged. Pick another with --number")
        return content


class Backups:
    """New ones go into `state_dir`. Those that sandboxed sessions kept elsewhere are found too."""

    def __init__(self, state_dir: str, *other_state_dirs: str) -> None:
        self._folder = os.path.join(state_dir, "backups")
        self._other_folders = [os.path.join(folder, "backups") for folder in other_state_dirs]

    def save(self, *paths: str) -> None:
        """Keep these files as they are now. Saving the same bytes again only renews the backup."""
        os.makedirs(self._folder, mode=0o700, exist_ok=True)
        self._prune(keep={self._save(os.path.realpath(path)) for path in paths})

    def newest_first(self, path: str | None = None) -> list[Backup]:
        """Every backup, or those of one file."""
        prefix = _name_of(os.path.realpath(path)) if path else ""
        backups = []
        for entry in _files_in(self._folder, *self._other_folders):
            if entry.name.startswith(prefix) and entry.name.endswith(_SUFFIX):
                # Pruned by another process just now, or damaged.
                with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
                    backups.append(_header_of(entry.path))
        return sorted(backups, reverse=True)

    def restore(self, backup: Backup) -> bool:
        """Put the bytes back, saving what is there first. False if they are there already."""
        content = backup.read()
        exists = os.path.lexists(backup.path)
        if exists:
            with open(backup.path, "rb") as file:
                if file.read() == content:
                    return False
            self.save(backup.path)
        os.makedirs(os.path.dirname(backup.path), exist_ok=True)
        write_atomically(backup.path, content, private=not exists)
        if not exists:
            os.chmod(backup.path, backup.mode)
        return True

    def _save(self, path: str) -> str:
        with open(path, "rb") as file:
            content, mode = file.read(), stat.S_IMODE(os.fstat(file.fileno()).st_mode)
        sha256 = hashlib.sha256(content).hexdigest()
        header = {
            "format": FORMAT_VERSION,
            "savedNs": time.time_ns(),
            "path": path,
            "size": len(content),
            "mode": mode,
            "sha256": sha256,
        }
        location = os.path.join(self._folder, f"{_name_of(path)}-{sha256[:16]}{_SUFFIX}")
        write_atomically(location, json.dumps(header).encode() + b"\n" + content, private=True)
        return location

    def _prune(self, keep: set[str]) -> None:
        """Drop the oldest files past any bound, drafts left by a kill among them."""
        files = []
        for entry in _files_in(self._folder):
            with suppress(FileNotFoundError):
                files.append((entry.stat().st_mtime, entry.stat().st_size, entry.path))
        total, oldest = 0, time.time() - MAX_AGE_SECONDS
        for count, (modified, size, location) in enumerate(sorted(files, reverse=True), 1):
            total += size
            is_past = modified < oldest or total > MAX_TOTAL_BYTES or count > MAX_COUNT
            if is_past and location not in keep:
                with suppress(FileNotFoundError):
                    os.unlink(location)


def _files_in(*folders: str) -> list[os.DirEntry[str]]:
    files = []
    for folder in folders:
        with suppress(FileNotFoundError), os.scandir(folder) as entries:
            files += [entry for entry in entries if entry.is_file()]
    return files


def _name_of(path: str) -> str:
    return hashlib.sha256(os.fsencode(os.path.normcase(path))).hexdigest()[:16]


def _header_of(location: str) -> Backup:
    with open(location, "rb") as file:
        header = json.loads(file.readline(_LONGEST_HEADER))
    return Backup(
        int(header["savedNs"]),
        str(header["path"]),
        int(header["size"]),
        int(header["mode"]),
        str(header["sha256"]),
        location,
    )
