"""Errors, and the wording that they share with notes.

A message names options as the shell spells them. `for_python` respells it for a caller in Python.
"""

import re
from collections.abc import Iterable, Sequence

_KEYWORDS = {"-k": "n_topics", "-o": "output", "-n": "top", "--from": "from_", "--topics": "n_topics"}
_SWITCHES = {"--no-header": "header=False", "--month-first": "day_first=False"} | {
    f"--{name}": f"{name.replace('-', '_')}=True"
    for name in "header day-first lines transpose stem phrases keep-numbers resume forget roll-up keep-columns".split()
    + "long diagnose unexplained".split()
}
# An option, and its value if that cannot be taken for the next word of the sentence.
_OPTION = re.compile(
    r"(?<![^\s(`])(?:"
    r"(--(?:input-format|method|mode|rank|across)|--encoding(?= utf))"
    r" (?!(?:or|and|is|finds|needs)\b)([a-z][\w:-]*)"
    r"|(--[a-z][a-z-]*[a-z]|-[kon]\b)(?: (\d[\d,.]*\d%?|\d%?|none\b|[A-Z]{4,}\b|\w+\.(?:npz|html)))?"
    r")"
)
# Control characters, line separators, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class PlsaError(Exception):
    """A failure that the user can mend. The message gives the place, the cause and the remedy."""

    @property
    def for_shell(self) -> str:
        return super().__str__()

    def __str__(self) -> str:
        return for_python(self.for_shell)


class UsageError(PlsaError, ValueError):
    """An option's value is wrong, or options make no sense together."""


class NoDocumentsError(PlsaError):
    """The source is empty, which a nightly job may want to tell from a failure."""


def flag(keyword: str) -> str:
    """`max_df` gives `--max-df`."""
    return next((flag for flag, name in _KEYWORDS.items() if name == keyword), "--" + keyword.replace("_", "-"))


def for_python(message: str) -> str:
    """`Pass --chunk-words 200` gives `Pass chunk_words=200`, and `plsa fit` gives `plsa_cli.fit`."""

    def respelt(match: re.Match[str]) -> str:
        option, value = match[1] or match[3], match[2] or match[4]
        if option in _SWITCHES:
            return _SWITCHES[option] + match[0].removeprefix(option)
        keyword = _KEYWORDS.get(option, option[2:].replace("-", "_"))
        if value is None or value.isupper():
            return f"`{keyword}`"
        if "," in value:
            return f"{keyword}=[{value}]"
        return f"{keyword}={value}" if value.replace(".", "").isdecimal() else f'{keyword}="{value}"'

    message = re.sub(r"`plsa (fit|vectorize|select|generate)`", r"`plsa_cli.\1`", message)
    message = re.sub(r"`plsa (\w+)`", r"`model.\1`", message)
    return re.sub(r"`plsa [^`]*`|" + _OPTION.pattern, lambda m: m[0] if m[0][0] == "`" else respelt(m), message)


def missing_extra(what: str, extra: str, package: str) -> PlsaError:
    """The remedy names the package itself, which works however plsa was installed."""
    return PlsaError(f'{what} needs plsa\'s {extra} extra. To add it, run: pip install "{package}"')


def check_one_standard_input(*paths: object) -> None:
    if sum(isinstance(path, str) and path == "-" for path in paths) > 1:
        raise UsageError("standard input (-) can be named only once.")


def near_names(name: str, names: Iterable[str]) -> str:
    """A sentence that offers the closest of `names` to a misspelt one, or nothing."""
    from difflib import get_close_matches

    near = get_close_matches(name, list(names))
    return f" Did you mean {' or '.join(near)}?" if near else ""


def plural(number: float, noun: str) -> str:
    """`1 word`, `2,048 words`."""
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


def examples(names: Sequence[str], most: int = 3) -> str:
    """The first few of `names`, for a message."""
    shown = [name if len(name) <= 60 else name[:59] + "…" for name in names[:most]]
    return ", ".join(shown) + (", …" if len(names) > most else "")


def printable(text: str) -> str:
    """Users' text, with anything that a terminal would obey spelled out."""
    if text.isascii() and text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
