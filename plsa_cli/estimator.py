"""The same core as a scikit-learn estimator."""

from itertools import starmap
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import check_random_state, check_scalar
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from plsa_cli.analysis.inference import Inference
from plsa_cli.analysis.perplexity import Score, score
from plsa_cli.corpus import Corpus, RowNumbers
from plsa_cli.counts import Array, Counts, even_runs
from plsa_cli.em.tiles import BLOCK_ENTRIES
from plsa_cli.fitting.fit import fit_model
from plsa_cli.fitting.job import Job
from plsa_cli.parallel import thread_map
from plsa_cli.settings import CONCENTRATIONS, MAX_TOPICS, METHODS, FitSettings
from plsa_cli.store.entries import check_size, checked_values, summed


class PLSA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A topic model of a documents x words matrix of counts.

    The parameters are those of `plsa fit`: `n_components` is `-k`, `random_state` is `--seed`, and
    `n_jobs` is `--threads` (None or -1: every core; the result does not depend on it).

    After `fit`, `components_` is topics x words with rows that sum to 1, largest topic first, and
    `shares_`, `coherence_`, `n_iter_` and `converged_` describe the fit.
    """

    def __init__(
        self,
        n_components: int = 10,
        *,
        method: str = "plsa",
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

    def _counts(self, X: Any, reset: bool) -> Counts:
        X = validate_data(self, X, reset=reset, accept_sparse="csr")
        check_non_negative(X, "PLSA")
        matrix = sparse.csr_array(X, dtype=None if sparse.issparse(X) else np.float64)
        check_size("X", matrix.shape[0], matrix.shape[1], matrix.nnz)

        def part(first: int, stop: int) -> Counts:
            rows = matrix[first:stop].tocoo()
            values = checked_values("X", rows.row + first, rows.col, rows.data, matrix.shape)
            return summed(rows.row, rows.col, values, rows.shape)

        return Counts.stack(starmap(part, even_runs(matrix.indptr)), matrix.shape[1])

    def _threads(self) -> int | None:
        return self.n_jobs if self.n_jobs and self.n_jobs > 0 else None

    def _settings(self) -> FitSettings:
        if self.method not in METHODS:
            raise ValueError(f"method is {self.method!r}; it must be one of {', '.join(METHODS)}.")
        check_scalar(self.n_components, "n_components", Integral, min_val=1, max_val=MAX_TOPICS)
        check_scalar(self.restarts, "restarts", Integral, min_val=1)
        limits = {"max_iter": (Integral, 1, None), "tol": (Real, 0, 1)}
        for name, (kind, low, high) in (limits | dict.fromkeys(["alpha", "beta"], (Real, *CONCENTRATIONS))).items():
            if getattr(self, name) is not None and np.isnan(
                check_scalar(getattr(self, name), name, kind, min_val=low, max_val=high)
            ):
                raise ValueError(f"{name} is NaN.")
        given = isinstance(self.random_state, Integral)
        seed = self.random_state if given else check_random_state(self.random_state).randint(2**31 - 1)
        return FitSettings(
            int(self.n_components),
            self.method,
            self.max_iter,
            self.tol,
            int(seed),
            self.alpha,
            self.beta,
            self.restarts,
        )
