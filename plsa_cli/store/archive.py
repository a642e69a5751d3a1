"""Read `.npz` files without trusting them.

`numpy.load` allocates whatever a member's header claims. This reader first holds the claim against
the size of the file, and never unpickles.
"""

import copy
import io
import json
import math
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from tokenize import TokenError
from typing import Any, BinaryIO

import numpy as np

from plsa_cli.data.corpus import RowNumbers
from plsa_cli.data.limits import MAX_NAME_LENGTH
from plsa_cli.runtime.disk import Array, ArrayBuilder, DiskArray, StoredArray, chunks
from plsa_cli.runtime.errors import PlsaError, examples

FORMAT_VERSION = 2
STRINGS_IN_MEMORY = 1 << 23
ID_STEP = 1 << 14
DEFLATE_LIMIT = 1040  # the method cannot compress by more than 1032 to 1

Shape = Sequence[int | None]

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, SyntaxError, TokenError)


class Archive:
    """The members of one `.npz` file."""

    def __init__(self, stream: BinaryIO, name: str) -> None:
        self.name = name
        self._size = stream.seek(0, io.SEEK_END)
        try:
            self._zip = zipfile.ZipFile(stream)
            # Opening checks a member's name, and a damaged name would pass for a missing optional member.
            for member in self._zip.infolist():
                self._zip.open(member).close()
        except _DAMAGE as error:
            cause = "it is empty" if not self._size else "it is not an .npz file, or it was cut short"
            raise PlsaError(f"{name}: {cause}.") from error
        self.members = {member.removesuffix(".npy"): member for member in self._zip.namelist()}

    def __contains__(self, member: str) -> bool:
        return member in self.members

    def damaged(self, cause: str) -> PlsaError:
        return PlsaError(f"{self.name}: not a valid file: {cause}.")

    def is_ours(self) -> bool:
        """Whether plsa wrote the file. One from a later release is refused."""
        if "format_version" not in self:
            return False
        version = int(self.array("format_version", "iu", ()))
        if version > FORMAT_VERSION:
            raise PlsaError(
                f"{self.name}: written in format version {version}, and this plsa reads up to {FORMAT_VERSION}. "
                "Upgrade plsa."
            )
        return True

    def within(self, prefix: str) -> "Archive":
        """The members whose names start with `prefix`, as a file of their own."""
        part = copy.copy(self)
        part.members = {
            name.removeprefix(prefix): full for name, full in self.members.items() if name.startswith(prefix)
        }
        return part

    @contextmanager
    def rows(self, member: str, kinds: str, shape: Shape) -> Iterator[tuple[int, Callable[[int], Array]]]:
        """A member's length, and a function that reads its next rows."""
        with self._open(member, kinds, shape) as (stream, dtype, found, fortran):
            if fortran and len(found) > 1:
                raise self.damaged(f"{member} is stored by column")

            def read(n_rows: int) -> Array:
                data = np.empty((n_rows, *found[1:]), dtype)
                self._fill(stream, data.reshape(-1))
                return data

            yield found[0], read

    def chunks(self, member: str, kinds: str, shape: Shape, step: int) -> Iterator[Array]:
        with self.rows(member, kinds, shape) as (length, read):
            for first in range(0, length, step):
                yield read(min(step, length - first))

    def numbers(self, member: str, kinds: str, length: int | None) -> StoredArray:
        """A list of numbers, on disk if it is long."""
        builder = ArrayBuilder(np.int8)
        for chunk in self.chunks(member, kinds, (length,), 1 << 18):
            builder.append(chunk)
        return builder.finish()

    def size_of(self, *members: str) -> int:
        """The bytes that the members unpack to."""
        infos = (self._zip.getinfo(self.members[member]) for member in members if member in self)
        return sum(min(info.file_size, DEFLATE_LIMIT * self._size) for info in infos)

    def ids(self, length: int) -> Sequence[str]:
        numbers = RowNumbers(length)
        parts = zip(range(0, length, ID_STEP), self.chunks("ids", "U", (length,), ID_STEP), strict=True)
        plain = all(np.array_equal(part, _number_strings(first, len(part))) for first, part in parts)
        return numbers if plain else self.strings("ids", length)

    def array(self, member: str, kinds: str, shape: Shape) -> Array:
        """Read a member whose dtype is one of `kinds` and whose shape fits `shape` (None fits any length)."""
        with self._open(member, kinds, shape) as (stream, dtype, found, fortran):
            data = np.empty(math.prod(found), dtype)
            self._fill(stream, data)
        return data.reshape(found, order="F" if fortran else "C")

    def amounts(self, member: str, shape: Shape) -> Array:
        """Numbers that are finite and not negative."""
        values = self.array(member, "biuf", shape)
        if values.size and not (values.min() >= 0 and values.max() < np.inf):
            raise self.damaged(f"{member} holds negative, NaN or infinite values")
        return values

    def strings(self, member: str, length: int | None) -> list[str]:
        values = self.array(member, "US", (length,))
        if values.dtype.kind == "S":
            return [value.decode("utf-8", "replace") for value in values.tolist()]
        if values.view(values.dtype.byteorder + "u4").max(initial=0) > sys.maxunicode:
            raise self.damaged(f"{member} is not text")
        strings: list[str] = values.tolist()
        return strings

    def record(self, member: str) -> dict[str, Any]:
        """A JSON object, stored as its UTF-8 bytes."""
        try:
            value = json.loads(self.array(member, "u", (None,)).tobytes(), parse_constant=int)
        except (ValueError, RecursionError) as error:
            raise self.damaged(f"{member} is not JSON") from error
        if not isinstance(value, dict):
            raise self.damaged(f"{member} is not a JSON object")
        return value

    @contextmanager
    def _open(
        self, member: str, kinds: str, shape: Shape
    ) -> Iterator[tuple[Any, np.dtype[Any], tuple[int, ...], bool]]:
        if member not in self:
            raise self.damaged(f"it has no {member}")
        info = self._zip.getinfo(self.members[member])
        growth = {zipfile.ZIP_STORED: 1, zipfile.ZIP_DEFLATED: DEFLATE_LIMIT}.get(info.compress_type, 0)
        try:
            with self._zip.open(info) as stream:
                old = np.lib.format.read_magic(stream) == (1, 0)
                read_header = np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0
                found, fortran, dtype = read_header(stream)
                if dtype.hasobject:
                    raise self.damaged(f"{member} is pickled, which is never loaded. Save it as strings or numbers")
                if dtype.kind not in kinds or not dtype.itemsize:
                    raise self.damaged(f"{member} holds {dtype.name} values")
                if len(found) != len(shape) or any(
                    n < 0 or m not in (None, n) for n, m in zip(found, shape, strict=True)
                ):
                    needed = " x ".join("any" if n is None else str(n) for n in shape) or "one value"
                    raise self.damaged(f"{member} has the shape {found}, where {needed} is needed")
                size = math.prod(found) * dtype.itemsize
                if size != info.file_size - stream.tell() or size > growth * min(info.compress_size, self._size):
                    raise self.damaged(f"{member} claims {size:,} bytes, which the file does not hold")
                yield stream, dtype, found, fortran
        except _DAMAGE as error:
            raise self.damaged(f"{member} is damaged or cut short") from error

    @staticmethod
    def _fill(stream: BinaryIO, data: Array) -> None:
        raw = data.view(np.uint8)
        for first in range(0, len(raw), 1 << 18):
            part = raw[first : first + (1 << 18)]
            part[:] = np.frombuffer(stream.read(len(part)), np.uint8).reshape(part.shape)


@contextmanager
def open_archive(path: str) -> Iterator[Archive]:
    """`-` is standard input."""
    if path == "-":
        yield Archive(io.BytesIO(sys.stdin.buffer.read()), "standard input")
    else:
        with open(path, "rb") as stream:
            yield Archive(stream if stream.seekable() else io.BytesIO(stream.read()), path)


def write_archive(stream: BinaryIO, members: Mapping[str, Any]) -> None:
    write_members(stream, {"format_version": FORMAT_VERSION, **members}.items())


def write_members(stream: BinaryIO, members: Iterable[tuple[str, Any]]) -> None:
    """Write the members that are not None. Equal members give equal bytes."""
    with zipfile.ZipFile(stream, "w") as archive:
        for name, value in members:
            if value is None:
                continue
            array: Any = value if isinstance(value, DiskArray) else np.asarray(value)
            header = {"descr": np.lib.format.dtype_to_descr(array.dtype), "fortran_order": False, "shape": array.shape}
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array_header_1_0(member, header)
                for chunk in chunks(array) if array.shape else [array]:
                    member.write(np.ascontiguousarray(chunk).reshape(-1).view(np.uint8).data)


def string_array(values: Sequence[str], what: str) -> StoredArray:
    # Every cell is as wide as the longest, so one stray paragraph would multiply the file's size.
    width = max(map(len, values), default=1)
    if width > MAX_NAME_LENGTH:
        longest = examples([max(values, key=len)])
        raise PlsaError(f"the {what} {longest} has {width:,} characters; the limit is {MAX_NAME_LENGTH:,}.")
    dtype = f"U{max(width, 1)}"
    strings = ArrayBuilder(dtype, room=STRINGS_IN_MEMORY)
    for first in range(0, len(values), ID_STEP):
        strings.append(np.array(values[first : first + ID_STEP], dtype))
    return strings.finish()


def _number_strings(first: int, size: int) -> Array:
    return np.arange(first + 1, first + size + 1).astype(f"U{len(str(first + size))}")


def record_array(record: Mapping[str, Any]) -> Array:
    return np.frombuffer(json.dumps(record, allow_nan=False).encode(), np.uint8)
