"""How well a model predicts documents."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from plsa_cli.data.counts import Counts
from plsa_cli.data.model import Model
from plsa_cli.data.rows import Row, amount
from plsa_cli.results.inference import Inference
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import PlsaError
from plsa_cli.runtime.threads import Map

SHUFFLED_CARDS = 200  # in a document; about where one call for each becomes quicker than a common shuffle


class Dealers(NamedTuple):
    """Each is drawn from in the documents' order, so it makes no difference how they are cut into batches."""

    short: np.random.Generator
    long: np.random.Generator


@dataclass(frozen=True, eq=False)
class Score:
    perplexity: float
    unigram_perplexity: float | None
    log_likelihood: float
    tokens: float  # those that were scored
    unknown_tokens: float
    documents: int
    unscored_documents: int
    mode: str
    doc_log_likelihoods: Array  # of the documents that were scored
    doc_tokens: Array

    def row(self) -> Row:
        figures = {name: value for name, value in vars(self).items() if not isinstance(value, np.ndarray)}
        return figures | {"tokens": amount(self.tokens), "unknown_tokens": amount(self.unknown_tokens)}


def score(model: Model, batches: Iterable[tuple[Counts, float]], mode: str, seed: int, run: Map) -> Score:
    """`completion` scores half of each document from the other half; `fold-in` scores all of it from itself.

    Each batch comes with the number of its tokens that the model does not know.
    """
    inference = (
        Inference.predicting(model, run) if mode == "completion" else Inference.describing(model.fitted.unthinned, run)
    )
    rng = dealers(seed)
    word_tokens = np.zeros(len(model.vocabulary))
    unknown, n_documents, logs, lengths = 0.0, 0, [], []
    for counts, unknown_tokens in batches:
        unknown += float(unknown_tokens)
        seen, scored = split_tokens(counts, 0.5, rng) if mode == "completion" else (counts, counts)
        logs.append(inference.doc_log_likelihoods(scored, inference.mixtures(seen))[scored.lengths > 0])
        lengths.append(scored.doc_tokens[scored.lengths > 0])
        word_tokens += scored.word_tokens
        n_documents += counts.n_documents
    tokens = float(word_tokens.sum())
    if not tokens:
        needed = (
            "two tokens that the model knows (--mode fold-in needs one)" if mode == "completion" else "a known word"
        )
        raise PlsaError(f"nothing to score: no document has {needed}.")
    doc_logs, doc_tokens, unigram = np.concatenate(logs), np.concatenate(lengths), None
    total, n_scored = float(doc_logs.sum()), len(doc_logs)
    if model.word_tokens is not None:
        unigram = math.exp(-(word_tokens @ np.log(model.unthinned.word_frequencies.clip(1e-300))) / tokens)
    return Score(
        math.exp(-total / tokens),
        unigram,
        total,
        tokens,
        unknown,
        n_scored,
        n_documents - n_scored,
        mode,
        doc_logs,
        doc_tokens,
    )


def dealers(seed: int) -> Dealers:
    return Dealers(*np.random.default_rng(seed).spawn(2))


def split_tokens(counts: Counts, held_share: float, rng: Dealers) -> tuple[Counts, Counts]:
    """Hold out a random `held_share` of each document's tokens, rounded down; return (kept, held).

    A fractional weight counts as its nearest whole number of tokens, and at least one.
    """
    whole = np.maximum(np.rint(counts.data), 1).astype(np.int64)
    # NumPy draws from under a billion cards, so larger counts are dealt in bundles.
    cards = np.minimum(whole, (10**9 - 1) // counts.n_words)
    held = _deal(cards, counts, held_share, rng) / cards * counts.data
    if counts.data.dtype.kind == "i":
        held = np.rint(held)
    return counts.with_values(counts.data - held), counts.with_values(held)


def _deal(cards: Array, counts: Counts, share: float, rng: Dealers) -> Array:
    """Draw `share` of each document's cards, and count them by entry."""
    docs = counts.docs
    sizes = np.diff(np.concatenate([[0], cards.cumsum()])[counts.indptr])
    wanted = (sizes * share).astype(np.int64)
    # Short documents are shuffled all at once. A call for each long one is quicker, and lays out no cards.
    is_short = sizes <= SHUFFLED_CARDS
    entry_of_card = np.repeat(np.arange(len(cards)), cards * is_short.take(docs))
    doc_of_card = docs.take(entry_of_card)
    shuffled = np.argsort(doc_of_card + rng.short.random(len(doc_of_card)))
    cuts = (sizes * is_short).cumsum() - sizes + wanted
    dealt = np.bincount(
        entry_of_card.take(shuffled[np.arange(len(shuffled)) < cuts.take(doc_of_card)]), None, len(cards)
    )
    for doc in np.flatnonzero(~is_short):
        entries = slice(*counts.indptr[doc : doc + 2])
        dealt[entries] = rng.long.multivariate_hypergeometric(cards[entries], wanted[doc])
    return dealt
