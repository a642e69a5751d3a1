"""plsa's methods beside other tools, on the same matrices and cores."""

import csv
import sys
from pathlib import Path
from statistics import mean, median

import numpy as np

from benchmarks import peers, scoring
from benchmarks.measure import PLSA, header, measure, row, summary
from plsa_cli.runtime.threads import usable_cores

OWN_ENVIRONMENT = {"gensim", "enstop", "bigartm"}


def compare(
    cases: list[tuple[Path, int]], tools: list[str], seeds: int, peer_python: str | None, results: Path | None
) -> None:
    """A tool is a plsa method, a peer, or PEER:short for its shorter run."""
    for folder, n_topics in cases:
        train, test = scoring.load_split(folder)
        header(f"{folder.name}, K={n_topics}", "seconds", "MB", "training", "held-out", "NPMI")
        for tool in tools:
            runs = []
            for seed in range(1 if tool.partition(":")[0] in peers.PEERS else seeds):
                seconds, megabytes, training = _fit(tool, folder / "train.npz", n_topics, seed, peer_python)
                topic_word = scoring.normalised(np.load("model.npz")["topic_word"])
                quality = scoring.held_out_perplexity(topic_word, train, test), scoring.npmi(topic_word, train)
                runs.append((seconds, megabytes, training, *quality))
            seconds, megabytes, training, held_out, npmi = zip(*runs, strict=True)
            cells = round(median(seconds), 2), round(max(megabytes)), round(mean(training)) or "", round(mean(held_out))
            row(tool, *cells, f"{mean(npmi):.3f}")
            if results:
                with open(results, "a", newline="") as table:
                    csv.writer(table).writerow([f"{folder.name}, K={n_topics}", tool, cells[0], cells[3]])


def draw(results: Path, picture: Path) -> None:
    """Held-out perplexity against time, a panel for each case. A line joins a tool's short and full runs."""
    import matplotlib.pyplot as plt

    cases: dict[str, dict[str, list[tuple[float, float]]]] = {}
    with open(results, newline="") as table:
        for case, tool, seconds, held_out in csv.reader(table):
            cases.setdefault(case, {}).setdefault(tool.partition(":")[0], []).append((float(seconds), float(held_out)))
    names = list(dict.fromkeys(tool for tools in cases.values() for tool in tools))
    figure, panels = plt.subplots(-(-len(cases) // 2), 2, figsize=(10, 1.8 * len(cases) + 1), layout="constrained")
    lines = {}
    for panel, (case, tools) in zip(panels.flat, cases.items(), strict=False):
        for tool, points in tools.items():
            style = "o-" if tool in peers.PEERS else "*"
            label = tool if tool in peers.PEERS else f"plsa --method {tool}"
            (lines[label],) = panel.plot(*zip(*sorted(points), strict=True), style, color=f"C{names.index(tool)}", ms=8)
        panel.set(title=case, xscale="log", xlabel="seconds", ylabel="held-out perplexity")
    for unused in panels.flat[len(cases) :]:
        unused.remove()
    figure.legend(lines.values(), lines, loc="outside lower center", ncols=5, frameon=False)
    figure.savefig(picture, dpi=90)


def _fit(tool: str, train: Path, n_topics: int, seed: int, peer_python: str | None) -> tuple[float, float, float]:
    """Seconds (plsa's whole process, but a peer's fit alone), peak MB, and training perplexity if known."""
    name, _, short = tool.partition(":")
    Path("model.npz").unlink(missing_ok=True)
    if name not in peers.PEERS:
        cost = measure(PLSA, "fit", train, "-k", n_topics, "--method", name, "--seed", seed, "-o", "model.npz")
        return *cost, summary(Path("model.npz"))["history"][-1]["perplexity"]
    python = peer_python if peer_python and name in OWN_ENVIRONMENT else sys.executable
    effort = peers.PEERS[name][2 if short else 1]
    cost = measure(python, peers.__file__, name, effort, train, n_topics, seed, usable_cores(), "model.npz")
    return float(np.load("model.npz")["seconds"]), cost.megabytes, 0
