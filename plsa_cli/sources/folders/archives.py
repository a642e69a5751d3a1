"""Unpack a ZIP or tar archive into a temporary folder, so that it is read as that folder would be."""

import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, NamedTuple

from plsa_cli.runtime.errors import PlsaError
from plsa_cli.sources import files
from plsa_cli.sources.files import File
from plsa_cli.sources.folders.walk import Skipped, is_junk

FILE_OVERHEAD_BYTES = 512  # so that endless empty files reach the limit too


class Member(NamedTuple):
    name: str
    size: int  # neither library gives more bytes than this
    open: Callable[[], IO[bytes] | None] | None  # None for a link or a device


@contextmanager
def unpacked(file: File, skipped: Skipped) -> Iterator[str]:
    """The folder that the archive was made of. Only plain files are written, and none outside it."""
    import tempfile

    with tempfile.TemporaryDirectory(prefix="plsa-") as folder:
        try:
            _unpack(file, folder, skipped)
        except PlsaError:
            raise
        except Exception as error:  # zipfile, tarfile and each compressor have their own
            cause = getattr(error, "strerror", None) or "the archive is damaged, cut short or needs a password"
            raise PlsaError(f"{file.name}: {cause}. Unpack it, and name the folder.") from error
        inside = [os.path.join(folder, name) for name in os.listdir(folder) if not is_junk(name)]
        yield inside[0] if len(inside) == 1 and os.path.isdir(inside[0]) else folder


def _unpack(file: File, folder: str, skipped: Skipped) -> None:
    total = 0
    for member in _members(file.path):
        total += member.size + FILE_OVERHEAD_BYTES
        if total > files.MAX_WHOLE_BYTES:
            raise PlsaError(
                f"{file.name}: unpacks to over the limit of {files.MAX_WHOLE_BYTES >> 30} GB. "
                "Unpack it, and name the folder."
            )
        parts = [os.path.splitdrive(part)[1] for part in member.name.replace("\\", "/").split("/")]
        path = os.path.join(folder, *(part for part in parts if part.strip(". ")))
        stream = member.open and member.open()
        if stream is None:
            skipped["links or special files"].append(member.name)
            continue
        os.makedirs(os.path.dirname(path), exist_ok=True)
        # Two names may be one to this file system.
        while os.path.exists(path):
            path = os.path.join(os.path.dirname(path), "_" + os.path.basename(path))
        with stream, open(path, "wb") as copy:
            shutil.copyfileobj(stream, copy)


def _members(path: str) -> Iterator[Member]:
    import tarfile
    import zipfile

    if not tarfile.is_tarfile(path):
        with zipfile.ZipFile(path) as package:
            for info in package.infolist():
                if not info.is_dir():
                    is_link = stat.S_ISLNK(info.external_attr >> 16)
                    yield Member(info.filename, info.file_size, None if is_link else partial(package.open, info))
        return
    with tarfile.open(path) as tar:
        for entry in tar:
            if not entry.isdir():
                is_file = entry.isfile() or entry.islnk()
                size = tar.getmember(entry.linkname).size if entry.islnk() else entry.size
                yield Member(entry.name, size, partial(tar.extractfile, entry) if is_file else None)
