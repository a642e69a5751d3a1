"""The same core as a scikit-learn estimator."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from plsa_cli.data.corpus import Corpus, RowNumbers
from plsa_cli.data.counts import Counts, StoredCounts
from plsa_cli.data.settings import FitSettings
from plsa_cli.em.tiles import BLOCK_ENTRIES
from plsa_cli.fitting.fit import fit_model
from plsa_cli.fitting.job import Job
from plsa_cli.fitting.methods import check_settings
from plsa_cli.results.inference import Inference
from plsa_cli.results.perplexity import Score, score
from plsa_cli.runtime.disk import Array
from plsa_cli.runtime.errors import UsageError
from plsa_cli.runtime.threads import thread_map, usable_cores
from plsa_cli.store.entries import matrix_counts


class PLSA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A topic model of a documents x words matrix of counts.

    The parameters are those of `plsa fit`: `n_components` is `-k`, `random_state` is `--seed`, and
    `n_jobs` is `--threads` (None or -1: every core, -2: all but one; the result does not depend on it).

    After `fit`, `components_` is topics x words with rows that sum to 1, largest topic first, and
    `shares_`, `coherence_`, `n_iter_` and `converged_` describe the fit.
    """

    def __init__(
        self,
        n_components: int = 10,
        *,
        method: str = "auto",
        max_iter: int | None = None,
        tol: float | None = None,
        alpha: float | None = None,
        beta: float | None = None,
        restarts: int = 1,
        random_state: Any = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.n_components = n_components
        self.method = method
        self.max_iter = max_iter
        self.tol = tol
        self.alpha = alpha
        self.beta = beta
        self.restarts = restarts
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any = None) -> Self:
        settings = self._settings()
        counts = self._counts(X, reset=True)
        with thread_map(self._threads()) as run:
            self.model_ = fit_model(Job(Corpus(counts, None, RowNumbers(counts.n_documents)), settings), run)
        self.components_ = self.model_.topic_word
        self.shares_, self.coherence_ = self.model_.shares, self.model_.coherence
        self.n_iter_, self.converged_ = len(self.model_.history), self.model_.converged
        self._n_features_out = self.model_.n_topics
        return self

    def transform(self, X: Any) -> Array:
        """Documents x topics; rows sum to 1."""
        pieces = self._known_pieces(X)
        with thread_map(self._threads()) as run:
            return np.concatenate(list(map(Inference.describing(self.model_, run).mixtures, pieces)), dtype=np.float64)

    def score(self, X: Any, y: Any = None) -> float:
        """The log-likelihood of half of each document, given the other half. Higher is better."""
        return self._completion(X).log_likelihood

    def perplexity(self, X: Any) -> float:
        """`score` for each token, as a perplexity. Lower is better."""
        return self._completion(X).perplexity

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = tags.input_tags.sparse = True
        return tags

    def _completion(self, X: Any) -> Score:
        pieces = self._known_pieces(X)
        with thread_map(self._threads()) as run:
            return score(self.model_, ((piece, 0) for piece in pieces), "completion", 0, run)

    def _known_pieces(self, X: Any) -> list[Counts]:
        check_is_fitted(self)
        counts = self._counts(X, reset=False).map_words(self.model_.known_columns, self.n_features_in_)
        return [piece for _, piece in counts.pieces(BLOCK_ENTRIES)]

    def _counts(self, X: Any, reset: bool) -> StoredCounts:
        X = validate_data(self, X, reset=reset, accept_sparse="csr")
        check_non_negative(X, "PLSA")
        return matrix_counts(X, "X")

    def _threads(self) -> int | None:
        """As in scikit-learn, -2 leaves one core free."""
        return max(1, usable_cores() + 1 + self.n_jobs) if self.n_jobs and self.n_jobs < 0 else self.n_jobs

    def _settings(self) -> FitSettings:
        is_seed = isinstance(self.random_state, Integral)
        seed = self.random_state if is_seed else check_random_state(self.random_state).randint(2**31 - 1)
        try:
            settings = FitSettings.among(self.get_params() | {"n_topics": self.n_components, "seed": seed})
        except UsageError as error:
            raise ValueError(str(error).replace("n_topics", "n_components").replace("seed", "random_state")) from None
        check_settings(settings)
        return settings
