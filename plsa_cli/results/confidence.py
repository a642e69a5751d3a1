"""The chance that a document's largest share belongs to its true main topic.

Shares are raised to a power and normalised. As in any estimate from n draws, the power grows with √n, where n counts
the main topic's tokens. It grows too with how well a word tells the topics apart.
"""

import numpy as np

from plsa_cli.data.model import Model
from plsa_cli.runtime.disk import Array

# Fitted by maximum likelihood to sixteen planted corpora, of 6 to 150 tokens a document and little to much overlap.
# A fit that stayed tempered, which hidden tokens chose because the evidence is thin, earns less trust.
SPARE_TOKENS, TEMPERED_TRUST, TEMPERED_POWER = 2.5, 0.85, 0.9
PRIOR_TOKENS = 0.5  # of doubt, for a model whose mixtures have no prior
# The default filters leave about two thirds of a corpus's tokens known at the least. A text with fewer is likely to be
# about something that the model has no topic for.
USUAL_KNOWN_SHARE = 0.6


def clarity(model: Model) -> float:
    """The chance that two tokens of one word have the same topic."""
    joint = model.topic_word * (
        1 / model.n_topics if model.shares is None else model.shares[:, None].astype(np.float32)
    )
    return float((np.einsum("kw,kw->w", joint, joint) / joint.sum(axis=0).clip(1e-30)).sum())


def confidences(model: Model, word_clarity: float, doc_topic: Array, tokens: Array, unknown_tokens: Array) -> Array:
    known_share = tokens / (tokens + unknown_tokens).clip(1e-30)
    if model.word_tokens is not None and model.unthinned.word_tokens is not None:
        tokens = tokens * model.word_tokens.sum() / model.unthinned.word_tokens.sum()
    if model.doc_prior is None:
        doc_topic = (doc_topic * tokens[:, None] + PRIOR_TOKENS / model.n_topics) / (tokens[:, None] + PRIOR_TOKENS)
    top = doc_topic.max(axis=1)
    record = model.record
    is_tempered = record is not None and (record.one_topic or min(record.powers, default=1) < TEMPERED_POWER)
    power = np.sqrt(word_clarity * (tokens * top + SPARE_TOKENS)) * (TEMPERED_TRUST if is_tempered else 1)
    chances: Array = 1 / np.exp(np.log(doc_topic.clip(1e-30) / top[:, None]) * power[:, None].astype(np.float32)).sum(
        axis=1
    )
    chances *= np.minimum(1, known_share / USUAL_KNOWN_SHARE)
    return chances
