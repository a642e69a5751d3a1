"""Several count matrices as one, aligned by word."""

from itertools import chain

from plsa_cli.data.corpus import Columns, Corpus, append_rows, columns_of, rows_of
from plsa_cli.data.counts import StoredCounts
from plsa_cli.data.text_options import Tokenisation
from plsa_cli.runtime.errors import PlsaError


def stacked(corpora: list[Corpus]) -> Corpus:
    if len(corpora) == 1:
        return corpora[0]
    parts = [corpus.counts for corpus in corpora]
    vocabularies = [corpus.vocabulary for corpus in corpora if corpus.vocabulary is not None]
    vocabulary = None
    if len(vocabularies) == len(corpora):
        vocabulary = list(dict.fromkeys(chain.from_iterable(vocabularies)))
        parts = [
            part.map_words(columns_of(own, vocabulary), len(vocabulary))
            for part, own in zip(parts, vocabularies, strict=True)
        ]
    elif vocabularies or len({part.n_words for part in parts}) > 1:
        raise PlsaError(
            "the matrices' columns cannot be matched. Give each its words, in a file beside it or with --vocab."
        )
    if len({(corpus.tokenisation or Tokenisation()).stem for corpus in corpora}) > 1:
        raise PlsaError("some of these corpora are stemmed and some are not. Vectorize their text together.")
    ids: list[str] = []
    metadata: Columns = {}
    for corpus in corpora:
        append_rows(metadata, len(ids), rows_of(corpus.metadata, 0, len(corpus.ids)))
        ids += corpus.ids
    return Corpus(StoredCounts.stack(parts, parts[0].n_words), vocabulary, ids, metadata, corpora[0].tokenisation)
