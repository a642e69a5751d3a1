"""The intervals cover the truth 95% of the time."""

import numpy as np
import pytest
from statsmodels.api import OLS
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from plsa_cli.results.intervals import Units, differences, group_means, holm

TRUTH = np.array([0.45, 0.3, 0.15, 0.06, 0.03, 0.01])


def dirichlet(rng, concentrations):
    """A draw for each row, in logarithms, since tiny concentrations underflow."""
    logs = np.log(rng.gamma(concentrations + 1)) + np.log(rng.random(concentrations.shape)) / concentrations.clip(1e-12)
    weights = np.exp(logs - logs.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def sample(rng, sizes, design):
    groups = np.repeat(np.arange(len(sizes)), sizes)
    if design == "independent":
        return groups, dirichlet(rng, np.tile(TRUTH, (len(groups), 1))), None
    speakers = np.repeat(np.arange(len(groups)), rng.integers(3, 30, len(groups)))
    doc_topic = dirichlet(rng, 2 * dirichlet(rng, np.tile(5 * TRUTH, (len(groups), 1)))[speakers])
    return groups[speakers] if design == "clustered" else rng.integers(0, 2, len(speakers)), doc_topic, speakers


def coverage(sizes, design, knows_clusters=True):
    rng, shares, gaps = np.random.default_rng(0), [], []
    for _ in range(500):
        groups, doc_topic, speakers = sample(rng, sizes, design)
        units = Units.of(groups, np.ones(len(groups)), doc_topic, speakers if knows_clusters else None)
        means = group_means(units, len(sizes))
        found = differences(means, units, len(sizes) - 1, len(sizes) - 2)
        shares.append((means.low <= TRUTH) & (means.high >= TRUTH))
        gaps.append((found.low <= 0) & (found.high >= 0))
    return np.mean(shares, axis=0), np.mean(gaps)


@pytest.mark.parametrize(
    ("design", "sizes"),
    [("independent", [8, 20, 100, 300]), ("clustered", [5, 8, 30, 50]), ("speakers in both groups", [15, 15])],
)
def test_coverage(design, sizes):
    shares, gaps = coverage(sizes, design)
    assert 0.93 < shares.mean() < 0.97
    assert 0.93 < gaps < 0.97
    # The smallest group and the rarest topic by themselves, with a point's allowance for fewer trials.
    assert 0.92 < shares[0].mean() < 0.98
    assert 0.92 < shares[:, -1].mean() < 0.98


def test_ignoring_the_clusters_would_not_cover():
    assert coverage([8, 30], "clustered", knows_clusters=False)[0].mean() < 0.8


def test_a_table_agrees_with_statsmodels():
    groups, doc_topic, speakers = sample(np.random.default_rng(1), [200, 300], "clustered")
    units = Units.of(groups, np.ones(len(groups)), doc_topic, speakers)
    means = group_means(units, 2)
    found = differences(means, units, 0, 1)
    for topic, shares in enumerate(doc_topic.T[:4]):
        fit = OLS(shares, np.eye(2)[groups]).fit(cov_type="cluster", cov_kwds={"groups": speakers})
        np.testing.assert_allclose(means.shares[:, topic], fit.params)
        effective = fit.params * (1 - fit.params) / fit.bse**2
        wilson = np.array(proportion_confint(fit.params * effective, effective, method="wilson"))
        np.testing.assert_allclose(
            [means.low[:, topic], means.high[:, topic]] - fit.params, wilson - fit.params, rtol=0.05
        )
        ((low, high),) = fit.t_test([1, -1]).conf_int()
        assert found.high[topic] - found.low[topic] == pytest.approx(high - low, rel=0.05)


def test_holm_agrees_with_statsmodels():
    p_values = np.random.default_rng(0).random(40) ** 6
    assert holm(p_values).tolist() == multipletests(p_values, method="holm")[0].tolist()
