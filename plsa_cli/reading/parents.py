"""Roll the mixtures of chunks up to the documents that they were cut from."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from plsa_cli.analysis.inference import Inference
from plsa_cli.analysis.trends import mean_mixtures
from plsa_cli.corpus import Batch
from plsa_cli.counts import Array, Counts
from plsa_cli.model import Model
from plsa_cli.text.chunks import PARENT, POSITION, passages
from plsa_cli.text.lexicon import Lexicon


def parent_mixtures(
    model: Model, batches: Iterable[Batch], chunk_words: int | None, inference: Inference
) -> Iterator[tuple[Batch, Array]]:
    """Whole documents, each with the mean of its chunks' mixtures, weighted by their tokens.

    Text must come uncut, so that its own columns are untouched. A saved corpus comes in chunks.
    """

    def mean(parents: Array, chunks: Counts) -> Array:
        return mean_mixtures(parents, int(parents[-1]) + 1, inference.mixtures(chunks), chunks.doc_tokens)

    if chunk_words is None and model.analysis:
        chunk_words = model.analysis.chunk_words
    lexicon = None
    for is_saved, group in groupby(batches, lambda batch: batch.texts is None):
        if is_saved:
            whole, parents, chunks = _rejoined(list(group))
            yield whole, mean(parents, chunks)
            continue
        for batch in group:
            if not chunk_words:
                yield batch, inference.mixtures(batch.counts)
                continue
            lexicon = lexicon or Lexicon(model.vocabulary, model.analysis, inference.run)
            cut = [passages(text, chunk_words) or [""] for text in batch.texts or ()]
            parents = np.repeat(np.arange(len(cut)), list(map(len, cut)))
            yield batch, mean(parents, lexicon.count([text for texts in cut for text in texts])[0])


def _rejoined(batches: list[Batch]) -> tuple[Batch, Array, Counts]:
    """The whole documents, the parent of each chunk, and the chunks."""
    ids: list[str] = []
    rows, owners = [], []
    for batch in batches:
        for name, fields in zip(batch.ids, batch.fields, strict=True):
            is_chunk = name == f"{fields.get(PARENT)}#{fields.get(POSITION)}"
            if not (is_chunk and fields[POSITION] != "1" and ids[-1:] == [fields[PARENT]]):
                ids.append(fields[PARENT] if is_chunk else name)
                rows.append({key: cell for key, cell in fields.items() if not (is_chunk and key in (PARENT, POSITION))})
            owners.append(len(ids) - 1)
    parents = np.array(owners)
    chunks = Counts.stack([batch.counts for batch in batches], batches[0].counts.n_words)
    counts = Counts.from_entries(parents[chunks.docs], chunks.indices, chunks.data, (len(ids), chunks.n_words))
    unknown = np.bincount(parents, np.concatenate([batch.unknown_tokens for batch in batches]))
    return Batch(counts, unknown, ids, rows, None), parents, chunks
