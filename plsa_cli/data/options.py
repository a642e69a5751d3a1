"""Groups of options. A field is a keyword in Python and an option in the shell, with its check and its help."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

from plsa_cli.data import values
from plsa_cli.runtime.errors import flag


@dataclass(frozen=True)
class Option:
    kind: Callable[[Any], Any]
    help: str
    metavar: str | None = None  # None for a switch; one that starts with FILE is completed as a path
    repeats: bool = False
    choices: Sequence[str] = ()


def option(
    default: Any,
    kind: Callable[[Any], Any],
    metavar: str,
    help: str,
    repeats: bool = False,
    choices: Sequence[str] = (),
) -> Any:
    return field(default=default, metadata={"option": Option(kind, help, metavar, repeats, choices)})


def switch(help: str, default: bool | None = False) -> Any:
    """With None as its default, it can be turned off as well as on."""
    return field(default=default, metadata={"option": Option(values.switch, help)})


@dataclass(frozen=True)
class Options:
    """Checks itself when it is made, and holds each value in one form, however it was given."""

    def __post_init__(self) -> None:
        for name, described in self.described().items():
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, values.checked(name, described.kind, value))

    @classmethod
    def described(cls) -> dict[str, Option]:
        return {one.name: one.metadata["option"] for one in fields(cls)}

    @classmethod
    def among(cls, keywords: Mapping[str, Any]) -> Self:
        """From those of `keywords` that belong to this group. None stands for the default."""
        return cls(**{name: keywords[name] for name in cls.described() if keywords.get(name) is not None})

    def shell_words(self, given: Mapping[str, Any]) -> Iterator[str]:
        """The options that are named in `given`, as they would be typed. Files lose their folders."""
        for name, described in self.described().items():
            value = getattr(self, name)
            if given.get(name) is None:
                continue
            if described.metavar is None:
                if value or getattr(type(self), name) is None:
                    yield flag(name if value else f"no_{name}")
                continue
            if isinstance(value, values.WordList):
                items = [*map(os.path.basename, value.files), *filter(None, [",".join(value.words)])] or ["none"]
            elif described.metavar.startswith("FILE"):
                items = [os.path.basename(value) if isinstance(value, str) else "FILE"]
            elif described.repeats and described.metavar not in ("CODES", "PARTS"):
                items = list(map(str, value))
            else:
                items = [",".join(value) or "none" if isinstance(value, tuple) else str(value) or "none"]
            for item in items:
                yield from (flag(name), item)
