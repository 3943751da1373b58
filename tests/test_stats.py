import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats as scipy

from verbfit.evaluation import stats


def floats(*values):
    return np.array(values, float)


def test_on_paper():
    # The ranks differ by 0, 1, 1 and 0, so rho = 1 - 6 * 2 / (4 * 15).
    assert stats.Spearman(floats(1, 30, 20, 40), floats(1, 2, 3, 4)).value == pytest.approx(0.8)
    # Of the four yes-no pairs, three are won and one is tied.
    assert stats.Auc(floats(3, 2, 2, 1), floats(1, 1, 0, 0)).value == 3.5 / 4
    assert stats.rank_sum(floats(3, 2), floats(2, 1))[:2] == (3.5, 3.5 / 4)
    # 22 of 27, where 9 are expected: 13^2 / 9 + 13^2 / 18.
    assert stats.against_chance(22, 27, 1 / 3)[0] == pytest.approx(169 / 6)
    corrected = stats.holm(floats(0.04, np.nan, 0.01, 0.03))
    assert corrected == pytest.approx([0.06, np.nan, 0.03, 0.06], nan_ok=True)


def test_mcnemar_on_paper():
    # They disagree on five items, always the same way: p = 2 / 2^5.
    a, b = floats(1, 1, 1, 1, 1, 1, 0), floats(1, 0, 0, 0, 0, 0, 0)
    p = stats.paired_test(stats.Accuracy(a, a), stats.Accuracy(b, b), np.arange(7))
    assert p == pytest.approx(1 / 16)


@given(st.lists(st.tuples(*[st.integers(0, 4)] * 4), min_size=6, max_size=15))
def test_a_resample_equals_scipy_on_repeated_rows(rows):
    *columns, times = np.array(rows, float).T
    x, y, z = (np.repeat(column, times.astype(int)) for column in columns)
    assume(all(len(set(values)) > 1 for values in (x, y > 1, z)))
    [rho] = stats.Spearman(*columns[:2]).weighted(times[None])
    assert rho == pytest.approx(scipy.spearmanr(x, y).statistic)
    [auc] = stats.Auc(columns[0], 1.0 * (columns[1] > 1)).weighted(times[None])
    u = scipy.mannwhitneyu(x[y > 1], x[y <= 1]).statistic
    assert auc == pytest.approx(u / (y > 1).sum() / (y <= 1).sum())

    x, y, z = scipy.rankdata([x, y, z], axis=1)
    left = [v - np.polyval(np.polyfit(z, v, 1), z) for v in (x, y)]
    if min(map(np.std, left)) > 1e-6:
        [partial] = stats.PartialSpearman(*columns).weighted(times[None])
        assert partial == pytest.approx(scipy.pearsonr(*left).statistic, abs=1e-9)


def test_the_paired_test_equals_scipys_exact_one():
    rng = np.random.default_rng(1)
    gold = rng.normal(size=24)
    a, b = (stats.Spearman(gold + rng.normal(0, noise, 24), gold) for noise in (0.7, 2))
    cluster = np.arange(24) // 2

    def gap(rows):
        first, second = (scipy.spearmanr(m.scores[rows], gold[rows]).statistic for m in (a, b))
        return first - second

    gaps = [12 * gap(cluster >= 0) - 11 * gap(cluster != own) for own in range(12)]
    exact = scipy.permutation_test((gaps,), np.sum, permutation_type="samples").pvalue
    assert stats.paired_test(a, b, np.arange(24) // 2) == pytest.approx(exact, abs=0.01)


def simulate(metric, rng, verbs):
    """Six items a verb. Scores and human data each have a part that the whole verb shares."""
    cluster = np.repeat(np.arange(verbs), 6)
    truth, a, b = rng.normal(size=(3, verbs))[:, cluster] + rng.normal(size=(3, len(cluster)))
    if metric is stats.Accuracy:
        return metric(a + 1, truth), metric(b + 1, truth), cluster
    gold = truth if metric is stats.Spearman else 1.0 * (truth > 0)
    return metric(truth + a, gold), metric(truth + b, gold), cluster


@pytest.mark.parametrize("metric", [stats.Spearman, stats.Auc, stats.Accuracy])
def test_intervals_cover_and_tests_keep_their_level(metric, monkeypatch):
    monkeypatch.setattr(stats, "PERMUTATIONS", 499)
    rng = np.random.default_rng(0)
    truth = simulate(metric, rng, 50_000)[0].value
    covered, rejected = [], []
    for a, b, cluster in (simulate(metric, rng, 20) for _ in range(500)):
        low, high = stats.bootstrap(a, cluster, resamples=400)
        covered.append(low <= truth <= high)
        rejected.append(stats.paired_test(a, b, cluster) < 0.05)
    assert 0.925 <= np.mean(covered) <= 0.975
    assert 0.02 <= np.mean(rejected) <= 0.075


def test_a_perfect_score_still_has_an_interval():
    hits = np.ones(30)
    assert stats.bootstrap(stats.Accuracy(hits, hits), np.arange(30)) == pytest.approx(
        (30 / (30 + 1.96**2), 1), abs=1e-4
    )
