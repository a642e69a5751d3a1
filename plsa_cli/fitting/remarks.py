"""What is worth saying about a model that was just fitted."""

from collections.abc import Iterator, Sequence

import numpy as np

from plsa_cli.data.model import DOUBTFUL_DRIFT, Model
from plsa_cli.fitting.methods import method_named
from plsa_cli.results.diagnosis import SINGLE_SOURCE_SHARE, top_sources
from plsa_cli.results.matching import dead_topics, repeated_topics
from plsa_cli.runtime.errors import examples, plural

LONG_TOKENS = 1000
FEW_DOCUMENTS_PER_TOPIC = 50


def remarks(model: Model) -> Iterator[str]:
    assert model.shares is not None
    assert model.record is not None
    if dead := dead_topics(model.shares):
        yield f"Almost unused: topic {examples(list(map(str, dead)), 10)}. A smaller -k may do."
    if pairs := [f"{first} and {second}" for first, second in repeated_topics(model.topic_word)]:
        yield f"Near-duplicate topics: {examples(pairs, 6)}. A smaller -k may do."
    if model.has_chunks and model.training and not (model.record.carried_tokens or model.record.settings.across):
        single = int((top_sources(model.training, are_chunks=True).shares > SINGLE_SOURCE_SHARE).sum())
        if single > model.n_topics / 2 and not _is_one_parent(model.training.ids):
            yield f"{single} topics come mostly from one source each. --across parent finds the themes they share."
    if _has_few_long_texts(model):
        yield "These texts are few and long, which blurs topics. --chunk-words 200 cuts them into passages."
    if model.drift is not None:
        most = int(model.drift.argmax())
        yield f"Drift: {model.drift.mean():.2f} on average, and at most {model.drift[most]:.2f}, in topic {most}."
        if changed := list(map(str, np.flatnonzero(model.drift > DOUBTFUL_DRIFT))):
            yield f"The theme may have changed in topic {examples(changed, 10)}. A larger -k makes room for new themes."
    if doubtful := [
        label for label, own in zip(model.shown_labels, model.labels, strict=True) if label and label != own
    ]:
        yield f"Moved far since they were labelled: {examples(doubtful, 10)}. `plsa label` renews a label."
    if model.record.carried_tokens:
        yield f"The earlier model stood in for {plural(model.record.carried_tokens, 'token')} that the source lacks."
    yield from method_named(model.record.settings.method).remarks(model)
    outcome = f"after {plural(len(model.history), 'iteration')}, at perplexity {model.perplexities[-1]:,.1f}."
    if blocks := model.record.blocks:
        yield f"Updated the topics after each of {blocks:,} blocks of documents, and ended {outcome}"
    elif model.converged:
        yield f"Converged {outcome}"
    else:
        remedy = "; raise --max-iter" if model.record.settings.tol else " (--tol is 0)"
        yield f"Stopped {outcome} Not converged{remedy}."


def _has_few_long_texts(model: Model) -> bool:
    assert model.training is not None
    tokens = model.training.doc_tokens
    is_whole_text = model.tokenisation is not None and not (model.has_chunks or model.tokenisation.from_counts)
    return is_whole_text and len(tokens) < FEW_DOCUMENTS_PER_TOPIC * model.n_topics and tokens.mean() > LONG_TOKENS


def _is_one_parent(ids: Sequence[str]) -> bool:
    return ids[0].rpartition("#")[0] == ids[-1].rpartition("#")[0]
