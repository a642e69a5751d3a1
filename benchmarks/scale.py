"""Generated corpora beyond a memory budget, and on Dask."""

from benchmarks.measure import PLSA, header, iteration_seconds, measure, row


def scale(sizes: list[int], memory: str, iterations: int) -> None:
    header("documents", "command", "seconds", "MB", "seconds a sweep")
    budget = f"--memory {memory}"
    fit = f"fit c.npz -k 100 --max-iter {iterations} --tol 0 -o m.npz"
    for size in sizes:
        generate = f"generate --docs {size} --length 50:150 -k 100 --words 50000 --alpha 0.05 --beta 0.01 -o c.npz"
        for name, command in {
            f"generate {budget}": f"{generate} {budget}",
            "fit, 2 threads": f"{fit} --threads 2",
            "fit, 2 Dask workers": f"{fit} --threads 2 --cluster local",
            f"fit {budget}": f"{fit} --threads 2 {budget}",
            f"infer {budget}": f"infer m.npz c.npz {budget}",
        }.items():
            if name.startswith("fit"):
                cost, sweep = iteration_seconds(*command.split())
            else:
                cost, sweep = measure(PLSA, *command.split()), ""
            row(f"{size:,}", name, cost.seconds, round(cost.megabytes), sweep)
