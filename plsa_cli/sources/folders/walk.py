"""Walk a folder, and account for every file in it."""

import os
import re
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
    **dict.fromkeys(("archive", "other archive"), "an archive is read only if it is named as a SOURCE"),
    "binary": "not text",
    "unsupported": "a format that is not read; save as text, .docx or PDF",
    **dict.fromkeys((*TABLE_FORMATS, *MATRIX_FORMATS), TABLES),
    "npz": OWN_FILES,
}


class Entry(NamedTuple):
    path: str
    relative: str  # to the folder, with forward slashes
    folder: str  # the subfolder that it is in, where a maildir's cur and new are one
    file_format: str | None  # by its name or place, if they say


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

    def visit(directory: str, prefix: str, above: frozenset[tuple[int, int]], holds_mail: bool) -> Iterator[Entry]:
        with os.scandir(directory) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
        # A maildir keeps its messages in cur and new, beside its server's own files.
        is_maildir = {"cur", "new"} <= {entry.name for entry in entries} and os.path.isdir(
            os.path.join(directory, "cur")
        )
        subfolder = re.sub(r"/?\b(?:cur|new)$", "", prefix[:-1]) if holds_mail else prefix[:-1]
        for entry in entries:
            name = entry.name
            relative = prefix + printable_name(name)
            is_mail_folder = is_maildir and entry.is_dir() and name != "tmp"
            if (is_junk(name) or is_maildir) and not is_mail_folder:
                skipped[_JUNK].append(relative)
                continue
            try:
                # The listing already knows a plain file, which saves a system call for each.
                plain = entry.is_file(follow_symlinks=False) and entry.inode() not in own_inodes
                identity = None if plain else _identity(entry.stat())
                if identity and entry.is_dir() and identity not in above:
                    yield from visit(entry.path, relative + "/", above | {identity}, is_mail_folder)
                    continue
            except OSError as error:
                skipped["broken links" if entry.is_symlink() else str(error.strerror).lower()].append(relative)
                continue
            found = "eml" if holds_mail else format_by_name(name)
            if not entry.is_file():
                skipped["circular links or special files"].append(relative)
            elif identity in own or name.endswith((".summary.json", ".vocab.txt")):
                skipped[OWN_FILES].append(relative)
            elif found is not None and found in _REASONS and found != forced_format:
                skipped[_REASONS[found]].append(relative)
            elif forced_format in TABLE_FORMATS and found not in (forced_format, None):
                skipped[f"not {forced_format}"].append(relative)
            else:
                yield Entry(entry.path, relative, subfolder, found)

    return visit(folder, "", frozenset([_identity(os.stat(folder))]), False)


def printable_name(name: str) -> str:
    """A file name whose bytes need not be UTF-8, as text that can be written anywhere."""
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "backslashreplace")


def is_junk(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _JUNK_NAMES


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino
