"""A file of seed words: a topic a line, such as `Billing: invoice refund charge`."""

import re
from typing import NamedTuple

from plsa_cli.corpus import Corpus
from plsa_cli.errors import Notify, PlsaError, examples
from plsa_cli.fitting.guides import SeedTopic
from plsa_cli.parallel import Map
from plsa_cli.sources.files import read_word_list
from plsa_cli.text.lexicon import Lexicon


class SeedLine(NamedTuple):
    place: str
    label: str | None
    words: str


def read_seed_lines(path: str) -> list[SeedLine]:
    lines = []
    for number, line in enumerate(read_word_list(path), 1):
        if line and not line.startswith("#"):
            label, _, words = line.replace("：", ":").rpartition(":")
            lines.append(SeedLine(f"{path}, line {number}", label.strip() or None, words))
    if not lines:
        raise PlsaError(f"{path}: no seed words. Write a topic a line, such as `Billing: invoice refund charge`.")
    return lines


def seed_topics(lines: list[SeedLine], corpus: Corpus, run: Map, notify: Notify) -> tuple[SeedTopic, ...]:
    """Seed words are analysed like the corpus, so their case and endings need not match."""
    if corpus.vocabulary is None:
        raise PlsaError("--seed-words needs the matrix's words. Name them with --vocab.")
    lexicon, word_tokens = Lexicon(corpus.vocabulary, corpus.analysis, run), corpus.counts.word_tokens
    topics = []
    for place, label, text in lines:
        typed = re.findall(r"[^\s,;、，]+", text)
        # The whole line comes last, for its phrases.
        places, columns = lexicon.columns([*typed, text])
        known = (columns >= 0) & (word_tokens[columns] > 0)
        found = sorted(set(columns[known].tolist()))
        if not found:
            raise PlsaError(
                f"{place}: none of these seed words is in the vocabulary. `plsa vectorize --explain WORD` says why."
            )
        covered = {part for column in found for part in corpus.vocabulary[column].split()}
        if missing := [word for n, word in enumerate(typed) if n not in places[known] and word.lower() not in covered]:
            notify(f"{place}: not in the vocabulary: {examples(missing, 10)}.")
        topics.append(SeedTopic(label, tuple(found)))
    return tuple(topics)
