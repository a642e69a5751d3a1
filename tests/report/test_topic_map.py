import numpy as np
import pytest

from plsa_cli.em.distance import hellinger
from plsa_cli.report.topic_map import topic_cells


def test_a_family_of_topics_lies_together():
    random = np.random.default_rng(1)
    families = np.repeat(random.dirichlet(np.full(300, 0.05), 4), 5, axis=0)
    topic_word = (families + random.dirichlet(np.full(300, 0.05), 20)) / 2
    cells = topic_cells(hellinger(topic_word, topic_word))
    distances = np.linalg.norm(cells[:, None] - cells, axis=2)
    related = np.arange(20)[:, None] // 5 == np.arange(20) // 5
    assert np.median(distances[related]) < distances[~related].mean() / 2


@pytest.mark.parametrize("n_topics", [1, 2, 3, 12, 100])
def test_even_identical_topics_have_a_cell_each(n_topics):
    cells = topic_cells(np.zeros((n_topics, n_topics)))
    assert len(np.unique(cells, axis=0)) == n_topics
    assert cells.min() == 0
    assert cells.max() <= 1.3 * np.sqrt(n_topics)
