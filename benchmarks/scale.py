"""Generated corpora beyond a memory budget, and on Dask."""

from benchmarks.measure import PLSA, header, iteration_seconds, measure, row


def scale(sizes: list[int], memory: str, iterations: int) -> None:
    """The default fit runs to its end. The back ends are compared on a few `iterations` over the whole corpus."""
    header("documents", "command", "seconds", "MB", "seconds a sweep")
    budget, fit = f"--memory {memory}", "fit c.npz -k 100 -o m.npz"
    sweeps = f"{fit} --max-iter {iterations} --tol 0 --threads 2"
    for size in sizes:
        generate = f"generate --docs {size} --length 50:150 -k 100 --words 50000 --alpha 0.05 --beta 0.01 -o c.npz"
        for name, command in {
            f"generate {budget}": f"{generate} {budget}",
            f"fit {budget}": f"{fit} {budget}",
            f"infer {budget}": f"infer m.npz c.npz {budget}",
        }.items():
            cost = measure(PLSA, *command.split())
            row(f"{size:,}", name, cost.seconds, round(cost.megabytes), "")
        for name, more in {"in memory": "", "on Dask": "--cluster local", f"under {budget}": budget}.items():
            if iterations:
                cost, sweep = iteration_seconds(*sweeps.split(), *more.split())
                row(f"{size:,}", f"sweeps {name}", cost.seconds, round(cost.megabytes), sweep)
