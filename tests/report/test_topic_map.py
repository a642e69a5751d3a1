import numpy as np
import pytest

from plsa_cli.em.distance import hellinger
from plsa_cli.report.topic_map import topic_circles


def laid_out(topic_word):
    circles = topic_circles(hellinger(topic_word, topic_word), np.full(len(topic_word), 1 / len(topic_word)))
    points = circles[:, :2]
    return circles, np.linalg.norm(points[:, None] - points, axis=2) + 9 * np.eye(len(points))


def test_a_family_of_topics_lies_together():
    random = np.random.default_rng(1)
    families = np.repeat(random.dirichlet(np.full(300, 0.05), 4), 5, axis=0)
    _, distances = laid_out((families + random.dirichlet(np.full(300, 0.05), 20)) / 2)
    related = np.arange(20)[:, None] // 5 == np.arange(20) // 5
    assert np.median(distances[related]) < distances[~related].mean() / 2


@pytest.mark.parametrize("n_topics", [1, 2, 12])
def test_identical_topics_stay_apart_and_inside(n_topics):
    circles, distances = laid_out(np.full((n_topics, 4), 0.25))
    assert np.all(distances >= 2 * circles[0, 2])
    assert np.all(np.abs(circles[:, :2] - 0.5) + circles[:, 2:] <= 0.5)
