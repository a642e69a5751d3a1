"""A fit in the sentences of a paper's methods section."""

from collections.abc import Iterator, Sequence

import numpy as np

from plsa_cli.data.model import Model
from plsa_cli.data.settings import FitRecord
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.fitting.methods import method_named
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import plural
from plsa_cli.text.languages import language_names


def corpus_sentences(
    n_documents: int | None, word_tokens: Array | None, tokenisation: Tokenisation | None
) -> Iterator[str]:
    if tokenisation is not None and not tokenisation.from_counts:
        if tokenisation.chunk_words:
            yield f"Texts were cut into passages of {tokenisation.chunk_words} words, each counted as a document."
        steps = {
            "lower-cased": True,
            f"stripped of {_listed(tokenisation.strip)}": tokenisation.strip,
            f"cleared of {plural(len(tokenisation.stop_words), 'stop word')}": tokenisation.stop_words,
            "cleared of numbers": not tokenisation.keep_numbers,
            "stemmed with Snowball": tokenisation.stem,
        }
        taken = [step for step, applies in steps.items() if applies]
        yield f"The text ({language_names(tokenisation.languages)}) was {_listed(taken)}."
        if tokenisation.phrases:
            yield f"{plural(len(tokenisation.phrases), 'two-word phrase')} counted as single words."
        filters = {
            "min_df": "Words in fewer than {} documents were removed.",
            "max_df": "Words in more than {} of the documents were removed.",
            "max_features": "Only the {} commonest words were kept.",
        }
        for name, sentence in filters.items():
            if (limit := getattr(tokenisation, name)) and str(limit) not in ("1", "100%"):
                yield sentence.format(limit)
    if n_documents is not None and word_tokens is not None:
        words, tokens = plural(int(np.count_nonzero(word_tokens)), "distinct word"), plural(word_tokens.sum(), "token")
        yield f"The corpus had {plural(n_documents, 'document')}, with {tokens} of {words}."


def methods_sentences(model: Model, record: FitRecord) -> Iterator[str]:
    n_documents = None if model.training is None else len(model.training.ids)
    if record.carried_tokens and model.seen:
        n_documents = len(model.seen.keys)
    yield from corpus_sentences(n_documents, model.word_tokens, model.tokenisation)
    settings, method = record.settings, method_named(record.settings.method)
    yield (
        f"{plural(settings.n_topics, 'topic')} were fitted with plsa {record.release or '0.2.0 or earlier'} "
        f"by {method.description} (random seed {settings.seed})."
    )
    yield from method.remarks(model)
    if "--seed-words" in (record.options or ()):
        yield "Some topics were steered by seed words."
    if settings.across:
        yield f"Words that one group of {settings.across} used far more than the others were thinned out."
    if settings.min_tokens:
        yield f"Documents of under {settings.min_tokens} tokens did not shape the topics."
    if model.drift is not None:
        yield "The fit continued from an earlier model."
    if settings.restarts > 1:
        yield f"The best of {settings.restarts} fits from different starts was kept."
    iterations = plural(len(model.history), "iteration")
    if record.blocks:
        yield f"The fit took {iterations} of online EM, updating the topics after each of {record.blocks:,} blocks."
    else:
        yield f"The fit {'converged' if model.converged else 'was stopped'} after {iterations}."
    if record.edits:
        yield f"Topics were then merged, dropped or split, which left {model.n_topics}."


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
