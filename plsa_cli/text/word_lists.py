"""The user's own words: a stop list, and words to drop or keep on top of the stop list and the filters."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from plsa_cli.data.text_options import TextOptions, Tokenisation
from plsa_cli.data.values import WordList
from plsa_cli.runtime.errors import UsageError, examples
from plsa_cli.runtime.notes import notify
from plsa_cli.sources.files import read_word_list
from plsa_cli.text.forms import normalise
from plsa_cli.text.words import Dropped, typed_words, word_key

# A comment, in most lists and in Snowball's. The mark in C# and #hashtag starts none.
_COMMENT = re.compile(r"(?:^|\s)#(?!\w+\s*(?:,|$)).*|\|.*")


class OwnWords(NamedTuple):
    stop: list[str] | None  # None leaves the list as it is
    drop: list[str]
    keep: list[str]


def read_own_words(options: TextOptions) -> OwnWords:
    stop = None if options.stop_words is None else " ".join(_entries(options.stop_words)).split()
    own = OwnWords(stop, _entries(options.drop_words), _entries(options.keep_words))
    if both := sorted(set(own.drop) & set(own.keep)):
        raise UsageError(f"--drop-words and --keep-words both name {examples(both)}. Leave it out of one.")
    return own


def with_own_words(tokenisation: Tokenisation, own: OwnWords, earlier_words: Sequence[str] = ()) -> Tokenisation:
    """Today's choices overrule earlier ones. Those of `earlier_words` that no longer count join `drop_words`."""
    if own == OwnWords(None, [], []):
        return tokenisation
    key = word_key(tokenisation)
    drop, keep = (_as_counted(entries, tokenisation) for entries in (own.drop, own.keep))
    drop, keep = drop | _less(tokenisation.drop_words, keep, key), keep | _less(tokenisation.keep_words, drop, key)
    stops = set(tokenisation.stop_words if own.stop is None else own.stop)
    stops -= set(tokenisation.drop_words) - drop
    stops = (stops | {word for word in drop if " " not in word}) - keep
    dropped_keys, new_stops = set(map(key, drop)), stops.difference(tokenisation.stop_words)
    for word in earlier_words:
        if not (dropped_keys.isdisjoint(map(key, [word, *word.split()])) and new_stops.isdisjoint(word.split())):
            drop.add(word)
    return replace(
        tokenisation, stop_words=tuple(sorted(stops)), drop_words=tuple(sorted(drop)), keep_words=tuple(sorted(keep))
    )


def report_absent(own: OwnWords, tokenisation: Tokenisation, words: Iterable[str | Dropped]) -> None:
    """A word that matches nothing is most often misspelt. `words` are all that the source holds."""
    if own.drop or own.keep:
        key = word_key(tokenisation)
        present = {key(word) for word in words if isinstance(word, str)}
        for name, entries in (("--drop-words", own.drop), ("--keep-words", own.keep)):
            wanted = sorted(word for word in _as_counted(entries, tokenisation) if " " not in word)
            if absent := [word for word in wanted if key(word) not in present]:
                notify(f"{name}: no document holds {examples(absent, 10)}.")


def _entries(named: WordList | None) -> list[str]:
    if named is None:
        return []
    lines = [_COMMENT.sub("", line) for path in named.files for line in read_word_list(path)]
    entries = re.split("[,;\t\n、]", normalise("\n".join([*lines, *named.words])))
    return [word for entry in entries if (word := " ".join(entry.replace('"', " ").split()))]


def _as_counted(entries: list[str], tokenisation: Tokenisation) -> set[str]:
    """The words that typed entries stand for. Two are one phrase if phrases are counted."""
    if tokenisation.from_counts:
        return set(entries)
    counted = set()
    for entry, words in zip(entries, typed_words(entries, tokenisation), strict=True):
        is_phrase = len(words) == 2 and tokenisation.counts_phrases
        counted.update([" ".join(words)] if is_phrase else words or [entry])
    return counted


def _less(words: Iterable[str], others: Iterable[str], key: Callable[[str], str]) -> set[str]:
    taken = set(map(key, others))
    return {word for word in words if key(word) not in taken}
