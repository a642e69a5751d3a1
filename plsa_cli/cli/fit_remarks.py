"""What `fit` says about the model that it made."""

from collections.abc import Iterator

import numpy as np

from plsa_cli.analysis.matching import dead_topics, repeated_topics
from plsa_cli.errors import examples, plural
from plsa_cli.model import Model

LONG_TOKENS = 1000
FEW_DOCUMENTS_PER_TOPIC = 50
NEW_THEME_DRIFT = 0.4


def remarks(model: Model) -> Iterator[str]:
    assert model.shares is not None
    if dead := dead_topics(model.shares):
        yield f"Almost unused: topic {examples(list(map(str, dead)), 10)}. A smaller -k may do."
    if pairs := [f"{first} and {second}" for first, second in repeated_topics(model.topic_word)]:
        yield f"Near-duplicate topics: {examples(pairs, 6)}. A smaller -k may do."
    if _has_few_long_texts(model):
        yield "These texts are few and long, which blurs topics. --chunk-words 200 cuts them into passages."
    if model.drift is not None:
        most = int(model.drift.argmax())
        yield f"Drift: {model.drift.mean():.2f} on average, and at most {model.drift[most]:.2f}, in topic {most}."
        if changed := list(map(str, np.flatnonzero(model.drift > NEW_THEME_DRIFT))):
            yield f"The theme may have changed in topic {examples(changed, 10)}. A larger -k makes room for new themes."
    if model.settings["method"] == "tempered":
        yield f"Held-out documents chose the power {model.power:g}."
    if model.variational and model.doc_prior is not None:
        low, high = np.min(model.doc_prior), np.max(model.doc_prior)
        alpha = f"{low:.3g}" if low == high else f"{low:.3g} to {high:.3g}"
        yield f"Priors: alpha {alpha}, beta {model.settings['word_prior']:.3g}."
    outcome = f"after {plural(len(model.history), 'iteration')}, at perplexity {model.perplexities[-1]:,.1f}."
    if model.converged:
        yield f"Converged {outcome}"
    else:
        yield f"Stopped {outcome} Not converged{'; raise --max-iter' if model.settings['tol'] else ' (--tol is 0)'}."


def _has_few_long_texts(model: Model) -> bool:
    assert model.training is not None
    tokens = model.training.doc_tokens
    is_whole_text = model.analysis is not None and not model.analysis.chunk_words
    return is_whole_text and len(tokens) < FEW_DOCUMENTS_PER_TOPIC * model.n_topics and tokens.mean() > LONG_TOKENS
