"""Cut one file's lines into documents: each line, at a line that ends one, or at a line that starts one."""

import re
from collections.abc import Iterable, Iterator, Mapping

from plsa_cli.data.corpus import Document
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.sources.files import BLOCK_BYTES, TEXT_GROWTH, File

Fields = Mapping[str, str]


def each_line(lines: Iterable[str], prefix: str, fields: Fields, first: int = 1) -> Iterator[Document]:
    for number, line in enumerate(lines, first):
        yield Document(f"{prefix}{number}", line.removesuffix("\n"), fields)


class Splitter:
    """The pattern of `--split-on`, or of `--line-pattern` if the line that matches `starts` a document."""

    def __init__(self, pattern: str, starts: bool) -> None:
        self._pattern, self.starts = re.compile(pattern), starts
        self._first_line = ""  # that did not match, while none has
        self._has_matched = False

    def documents(self, lines: Iterable[str], file: File, prefix: str, fields: Fields) -> Iterator[Document]:
        """A line that ends a document belongs to none, and they are numbered from 1.

        One that starts a document gives it its number and columns, and its group `text` or else what follows the match.
        """
        n_documents = 0
        for line_number, match, rest in self._stretches(lines, file):
            cells = match.groupdict("") if match else dict.fromkeys(self._pattern.groupindex, "")
            start = cells.pop("text", match.string[match.end() :] if match else "") if self.starts else ""
            text = "\n".join([start, *rest]).strip()
            if self.starts and (match or text):
                yield Document(f"{prefix}{line_number}", text, {**fields, **cells})
            elif text:
                n_documents += 1
                yield Document(f"{prefix}{n_documents}", text, fields)

    def check(self) -> None:
        if self._first_line and not self._has_matched:
            raise PlsaError(
                f"{'--line-pattern' if self.starts else '--split-on'}: no line matches this regular expression. "
                f"The first line is: {self._first_line[:80]}"
            )

    def _stretches(self, lines: Iterable[str], file: File) -> Iterator[tuple[int, re.Match[str] | None, list[str]]]:
        """Each line that matches, with its number and the lines up to the next. Those before the first come first."""
        first, match, size = 1, None, 0
        rest: list[str] = []
        for number, line in enumerate(lines, 1):
            line = line.removesuffix("\n")
            if not line.isascii():
                # Chat programs put in direction marks and special spaces, which nobody sees or types.
                line = line.replace("\u200e", "").replace("\u200f", "").replace("\u202f", " ").replace("\u00a0", " ")
            if found := self._pattern.search(line):
                yield first, match, rest
                first, match, rest, size, self._has_matched = number, found, [], 0, True
            else:
                rest.append(line)
                self._first_line = self._first_line or line.strip()
                size += len(line) + 1
                if size % BLOCK_BYTES <= len(line):
                    file.check_room("a document", size, TEXT_GROWTH)
        yield first, match, rest
