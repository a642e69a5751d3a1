"""Make a corpus: by counting sources, or by sampling from a model."""

import os
from typing import TYPE_CHECKING, Any

import numpy as np

from plsa_cli.api.calls import Call, FilePath
from plsa_cli.data import values
from plsa_cli.data.corpus import Corpus
from plsa_cli.data.limits import MAX_WORDS
from plsa_cli.data.settings import FitSettings
from plsa_cli.data.values import checked
from plsa_cli.runtime.errors import UsageError, plural
from plsa_cli.runtime.memory import WORKING_BYTES, budget
from plsa_cli.store import outputs
from plsa_cli.store.atomic import Writer, is_same_file, side_file, write_files
from plsa_cli.store.corpora import write_corpus, write_matrix_market, write_vocabulary
from plsa_cli.store.models import write_model

if TYPE_CHECKING:
    from plsa_cli.api.model import TopicModel
    from plsa_cli.text.account import Account


class CountedCorpus:
    """Documents as counts, as `vectorize` returns them. It serves as a source."""

    def __init__(self, data: Corpus, account: "Account") -> None:
        self.data, self._account = data, account

    @property
    def vocabulary(self) -> list[str] | None:
        return self.data.vocabulary

    @property
    def ids(self) -> list[str]:
        return list(self.data.ids)

    @property
    def metadata(self) -> dict[str, list[str]]:
        """The columns other than the text."""
        return self.data.metadata

    @property
    def counts(self) -> Any:
        """Documents x words, as a SciPy CSR array."""
        from scipy.sparse import csr_array

        counts = self.data.counts.in_memory()
        return csr_array((counts.data, counts.indices, counts.indptr), counts.shape, copy=True)

    def explain(self, word: str) -> str:
        """Why a word is or is not in the vocabulary."""
        return self._account.explain(word)

    def save(self, path: FilePath) -> None:
        """Write `x.npz`, or `x.mtx` with `x.vocab.txt`."""
        planned = corpus_outputs(os.fsdecode(path))
        outputs.check_outputs(planned)
        writers: dict[outputs.Kind, Writer] = {
            outputs.CORPUS: lambda stream: write_corpus(stream, self.data),
            outputs.MATRIX: lambda stream: write_matrix_market(stream, self.data.counts),
            outputs.VOCABULARY: lambda stream: write_vocabulary(stream, self.data),
        }
        write_files({name: writers[kind] for name, kind in planned})

    def __repr__(self) -> str:
        n_documents, n_words = self.data.counts.shape
        return f"CountedCorpus of {plural(n_documents, 'document')} and {plural(n_words, 'word')}"


def vectorize(source: Any, *, output: FilePath | None = None, **options: Any) -> CountedCorpus:
    """Turn text or counts into a corpus, as `plsa vectorize` does. The source and the keywords are those of `fit`."""
    from plsa_cli.text.assembly import build_corpus

    with Call(options) as call:
        reader = call.reader(source)
        outputs.check_outputs([] if output is None else corpus_outputs(os.fsdecode(output)), reader.reads)
        corpus = CountedCorpus(*build_corpus(reader.pieces(), call.text, call.run))
        if output is not None:
            corpus.save(output)
    return corpus


def generate(
    model: "TopicModel | None" = None,
    *,
    docs: int = 100,
    length: int | tuple[int, int] | str = (50, 150),
    n_topics: int | None = None,
    words: int | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    seed: int = 0,
    output: FilePath | None = None,
    as_text: bool = False,
    truth: FilePath | None = None,
    memory: int | str | None = None,
) -> list[str] | None:
    """Sample documents from a model or from random topics, as `plsa generate` does, and return their texts.

    With `output` they are written instead: as counts if it ends in .npz or is `-`, unless `as_text` is set.
    """
    from plsa_cli.results.sampling import Sampler, random_model

    if model is not None and (n_topics, words, beta) != (None, None, None):
        raise UsageError("--topics, --words and --beta describe a random model, so they do not go with MODEL.")
    settings = FitSettings.among({"n_topics": n_topics, "alpha": alpha, "beta": beta, "seed": seed})
    n_words = checked("words", values.whole(1, MAX_WORDS), 1000 if words is None else words)
    shape = checked("docs", values.whole(1), docs), checked("length", values.length_range, length)
    path, truth_path = (None if one is None else os.fsdecode(one) for one in (output, truth))
    if path == truth_path == "-":
        raise UsageError("the documents and --truth cannot both go to standard output.")
    as_counts = path is not None and not as_text and (path == "-" or path.lower().endswith(".npz"))
    planned = [(path, outputs.CORPUS if as_counts else outputs.TEXT), (truth_path, outputs.MODEL)]
    outputs.check_outputs(planned, lambda other: model is not None and is_same_file(other, model.path))
    with Call({"memory": memory}):
        rng = np.random.default_rng(settings.seed)
        if model is None:
            needed = 24 * settings.n_topics * n_words + 2 * WORKING_BYTES
            budget().require(needed, "this model", "ask for fewer topics or words")
        topics = model.data.unthinned if model else random_model(settings.n_topics, n_words, settings.beta or 0.5, rng)
        sampler = Sampler(topics, *shape, settings.alpha, rng, remember=truth is not None)
        texts = None
        writers: dict[str, Writer] = {}
        if path is None:
            texts = b"".join(sampler.lines()).decode().split("\n")[:-1]
        elif as_counts:
            writers[path] = lambda stream: write_corpus(stream, sampler.corpus())
        else:
            writers[path] = lambda stream: stream.writelines(sampler.lines())
        if truth_path is not None:
            writers[truth_path] = lambda stream: write_model(stream, sampler.truth())
        write_files(writers)
    return texts


def corpus_outputs(path: str) -> list[tuple[str, outputs.Kind]]:
    if path.lower().endswith(".mtx"):
        return [(path, outputs.MATRIX), (side_file(path, ".vocab.txt"), outputs.VOCABULARY)]
    return [(path, outputs.CORPUS)]
