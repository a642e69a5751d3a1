"""Walk a folder, and account for every file in it."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from plsa_cli.data.read_options import MATRIX_FORMATS, TABLE_FORMATS
from plsa_cli.runtime.errors import examples, plural
from plsa_cli.runtime.notes import notify
from plsa_cli.sources.formats import format_by_name

TABLES = "tables and matrices are not taken for documents; name one as a SOURCE, or join it with --metadata"
OWN_FILES = "plsa's own files"

_JUNK = "hidden or system files"
_JUNK_NAMES = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__", "icon\r"}
_REASONS = {
    "archive": "archives",
    "binary": "not text",
    "unsupported": "a format that is not read; save as text, .docx or PDF",
    **dict.fromkeys((*TABLE_FORMATS, *MATRIX_FORMATS), TABLES),
    "npz": OWN_FILES,
}


class Entry(NamedTuple):
    path: str
    relative: str  # to the folder, with forward slashes
    file_format: str


class Skipped(defaultdict[str, list[str]]):
    """The names of files that were passed over, by reason."""

    def __init__(self) -> None:
        super().__init__(list)

    def report(self) -> None:
        for reason, names in self.items():
            notify(f"Skipped {plural(len(names), 'file')} ({examples(names)}): {reason}.")


def walk(folder: str, skipped: Skipped, forced_format: str | None, own_paths: list[str]) -> Iterator[Entry]:
    """Every document below `folder`, in sorted order, less the files that the command itself names or writes to."""
    own = set()
    targets: list[str | int] = [*own_paths, 1, 2]  # the shell may have sent standard output or error into the folder
    for path in targets:
        with suppress(OSError):
            own.add(_identity(os.stat(path)))
    own_inodes = {inode for _, inode in own}

    def visit(directory: str, prefix: str, above: frozenset[tuple[int, int]]) -> Iterator[Entry]:
        with os.scandir(directory) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
        for entry in entries:
            name = entry.name
            relative = prefix + printable_name(name)
            if name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _JUNK_NAMES:
                skipped[_JUNK].append(relative)
                continue
            try:
                # The listing already knows a plain file, which saves a system call for each.
                plain = entry.is_file(follow_symlinks=False) and entry.inode() not in own_inodes
                identity = None if plain else _identity(entry.stat())
                if identity and entry.is_dir() and identity not in above:
                    yield from visit(entry.path, relative + "/", above | {identity})
                    continue
            except OSError as error:
                skipped["broken links" if entry.is_symlink() else str(error.strerror).lower()].append(relative)
                continue
            found = format_by_name(name) or "text"
            if not entry.is_file():
                skipped["circular links or special files"].append(relative)
            elif identity in own or name.endswith((".summary.json", ".vocab.txt")):
                skipped[OWN_FILES].append(relative)
            elif found in _REASONS and found != forced_format:
                skipped[_REASONS[found]].append(relative)
            elif forced_format in TABLE_FORMATS and found != forced_format:
                skipped[f"not {forced_format}"].append(relative)
            else:
                yield Entry(entry.path, relative, forced_format or found)

    return visit(folder, "", frozenset([_identity(os.stat(folder))]))


def printable_name(name: str) -> str:
    """A file name whose bytes need not be UTF-8, as text that can be written anywhere."""
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "backslashreplace")


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino
