import os

import pytest
import threadpoolctl

from plsa_cli import PLSA
from plsa_cli.api import estimator
from plsa_cli.runtime.threads import thread_map, usable_cores


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/job\n", {"job/cpu.max": "50000 100000"}),
        ("3:cpu,cpuacct:/\n", {"cpu,cpuacct/cpu.cfs_quota_us": "90000", "cpu,cpuacct/cpu.cfs_period_us": "100000"}),
    ],
)
def test_the_threads_follow_a_containers_quota(groups, files, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    assert usable_cores(tmp_path) == 64
    for name, text in (
        {f"sys/fs/cgroup/{name}": text for name, text in files.items()} | {"proc/self/cgroup": groups}
    ).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path) == 1


def test_calls_that_overlap_leave_blas_as_they_found_it():
    def threads():
        return {one["num_threads"] for one in threadpoolctl.threadpool_info() if one["user_api"] == "blas"}

    with threadpoolctl.threadpool_limits(2, "blas"):
        before, first, second = threads(), thread_map(1), thread_map(1)
        first.__enter__(), second.__enter__(), first.__exit__(None, None, None)
        assert threads() == {1}
        second.__exit__(None, None, None)
        assert threads() == before


def test_negative_jobs_count_back_from_all_cores(monkeypatch):
    monkeypatch.setattr(estimator, "usable_cores", lambda: 8)
    assert [PLSA(n_jobs=n)._threads() for n in (-1, -2, -99, 3)] == [8, 7, 1, 3]


@pytest.mark.parametrize("threads", [1, 2, 4])
def test_work_ahead_comes_in_order_and_may_share_the_pool(threads):
    with thread_map(threads) as run:
        sums = run.ahead(lambda number: sum(run(abs, range(number))), range(30))
        assert [run(str, [total, total]) for total in sums] == [[str(sum(range(n)))] * 2 for n in range(30)]
