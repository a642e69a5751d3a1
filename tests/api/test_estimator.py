import numpy as np
import pytest
import scipy.sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from plsa_cli import PLSA
from plsa_cli.data.settings import METHODS
from tests.driver import ARTICLES, plsa
from tests.matrices import drawn


@pytest.mark.parametrize("method", METHODS)
def test_scikit_learns_own_checks_pass(method):
    results = check_estimator(PLSA(3, method=method, max_iter=10), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


def test_it_is_the_commands_model():
    dense = drawn()[0]
    scipy.sparse.save_npz("c.npz", scipy.sparse.csr_array(dense))
    plsa("fit", "c.npz", "-k", 4, "-o", "m.npz")
    np.testing.assert_array_equal(PLSA(4).fit(dense).components_, np.load("m.npz")["topic_word"])


def test_in_a_pipeline():
    texts = [path.read_text("utf-8") for path in sorted(ARTICLES.iterdir())]
    pipeline = make_pipeline(CountVectorizer(stop_words="english", min_df=2), PLSA(6)).fit(texts)
    sky, stars, food = pipeline.transform(["moon telescope", "stars planet", "oven butter"]).argmax(axis=1)
    assert sky == stars != food


def test_its_score_finds_the_number_of_topics():
    search = GridSearchCV(PLSA(), {"n_components": [2, 4, 12]}, cv=3).fit(drawn(beta=0.2)[0])
    assert search.best_params_ == {"n_components": 4}


@pytest.mark.parametrize(
    "bad", [{"n_components": 0}, {"method": "gibbs"}, {"alpha": -1.0}, {"tol": np.nan}, {"method": "em", "beta": 1.0}]
)
def test_bad_parameters_are_value_errors(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        PLSA(**bad).fit(np.eye(3))
