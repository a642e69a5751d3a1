"""Themes that run across groups: thin out the words that a group uses far more than the others do.

This follows the idea of Thompson and Mimno's authorless topic models. It changes only the counts, so it serves every
method and back end. What remains of a book's characters is too little to hold a topic together.
"""

from itertools import starmap

import numpy as np

from plsa_cli.data.corpus import Corpus
from plsa_cli.data.counts import Counts, StoredCounts
from plsa_cli.data.settings import FitSettings
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError, UsageError
from plsa_cli.runtime.memory import budget

# A group may use a word this many times as often as the others. So a word keeps its counts if about a third of the
# groups use it alike. Higher lets shared names through, and lower flattens themes that only some groups have.
MOST_EXCESS = 3.0
SPARE_TOKENS = 2.0  # and a little more, since in a small group a few uses are no sign of anything
FEWEST_DOCUMENTS = 30  # a word in no more is never too common, however small the corpus
ROUNDS = 8  # each takes the excess out of what the other groups use, so that a name in two books goes from both


def doc_groups(corpus: Corpus, wanted: str, needs_several: bool) -> Array:
    from plsa_cli.results.groups import by_value, grouping_column

    if wanted == "parent" and wanted not in corpus.metadata:
        raise UsageError("--across parent is for chunks. Cut the texts with --chunk-words 500, or name a column.")
    column = grouping_column(wanted, corpus, "--across")
    grouping = by_value(column, corpus.metadata[column])
    if needs_several and len(grouping.names) < 2:
        raise PlsaError(f"--across: every document has the same {column}. Name a column with several groups.")
    return grouping.doc_group


def thinned(
    counts: StoredCounts, doc_group: Array, settings: FitSettings, earlier: Array | None
) -> tuple[StoredCounts, Array]:
    """The counts without each group's excess, and the part of each word's tokens that is kept.

    The first words keep their `earlier` parts, where those were found on documents that are not all here.
    """
    totals = _group_counts(counts, doc_group)
    groups, words, sizes = totals.docs, totals.indices, totals.doc_tokens
    size_ratio = (sizes / (sizes.sum() - sizes).clip(1e-30))[groups]
    kept = totals.data.astype(np.float64)
    for _ in range(ROUNDS):
        others = (np.bincount(words, kept, counts.n_words)[words] - kept).clip(0)
        kept = np.minimum(totals.data, MOST_EXCESS * others * size_ratio + SPARE_TOKENS)
    # With the names gone, the words that all groups use everywhere would lead every topic. One that belongs to a
    # single theme is in about one document in K, so no word counts as if it were in more.
    usual = max(np.count_nonzero(counts.lengths) / settings.n_topics, FEWEST_DOCUMENTS)
    kept *= np.minimum(1, usual / counts.word_documents.clip(1))[words]
    weights = np.bincount(words, kept, counts.n_words) / counts.word_tokens.clip(1e-30)
    keys, shares = groups.astype(np.int64) * counts.n_words + words, kept / totals.data
    if earlier is not None:
        weights[: len(earlier)] = earlier
        shares = np.where(words < len(earlier), weights[words], shares)
    rng = np.random.default_rng([settings.seed, 5])

    def thinned_piece(first: int, piece: Counts) -> Counts:
        cells = doc_group[first + piece.docs].astype(np.int64) * counts.n_words + piece.indices
        values = piece.data * shares[keys.searchsorted(cells)]
        # Whole counts stay whole, as the methods that deal tokens expect.
        return piece.with_values(np.floor(values + rng.random(len(values))) if piece.data.dtype.kind == "i" else values)

    return StoredCounts.stack(starmap(thinned_piece, counts.pieces()), counts.n_words), weights.astype(np.float32)


def _group_counts(counts: StoredCounts, doc_group: Array) -> Counts:
    """Groups x words."""
    shape = int(doc_group.max()) + 1, counts.n_words
    parts: list[Counts] = []

    def summed() -> Counts:
        budget().require(60 * sum(len(part.data) for part in parts), "--across", "name a column with fewer groups")
        docs, words, values = (
            np.concatenate([getattr(part, name) for part in parts]) for name in ("docs", "indices", "data")
        )
        return Counts.from_entries(docs, words, values.astype(np.float64), shape)

    for first, piece in counts.pieces():
        parts.append(
            Counts.from_entries(doc_group[first + piece.docs], piece.indices, piece.data.astype(np.float64), shape)
        )
        if sum(len(part.data) for part in parts[1:]) > len(parts[0].data):
            parts = [summed()]
    return summed()
