"""Are a tool's mixtures and topic sizes right? The measures use nothing from plsa."""

import csv
import json
import lzma
import os
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import normalized_mutual_info_score

from benchmarks import peers, scoring
from benchmarks.measure import PLSA, header, measure, row
from plsa_cli.runtime.threads import usable_cores

# Documents, their mean tokens, and the total concentration of their mixtures.
SHAPES = {"long": (3000, 150, 2.0), "short": (20_000, 12, 0.4), "large": (400_000, 80, 2.5)}


class Fit(NamedTuple):
    doc_topic: np.ndarray
    topic_word: np.ndarray
    seconds: float


class Planted(NamedTuple):
    counts: sp.csr_array
    doc_topic: np.ndarray
    topic_word: np.ndarray


def own_perplexity(shown: sp.csr_array, hidden: sp.csr_array, doc_topic: np.ndarray, topic_word: np.ndarray) -> float:
    """How well the mixtures, as they are reported, predict tokens that were hidden from their own documents."""
    frequencies = shown.sum(axis=0) / shown.sum()
    smoothed = (((1 - share) * topic_word + share * frequencies).T.copy() for share in (0.01, 0.05))
    return min(scoring.perplexity(hidden, doc_topic, word_topic) for word_topic in smoothed)


def hide_a_fifth(counts: sp.csr_array) -> tuple[sp.csr_array, sp.csr_array]:
    shown = counts.sorted_indices()
    shown.data = np.random.default_rng(0).binomial(shown.data, 0.8)
    in_use = shown.sum(axis=0) > 0
    parts = shown[:, in_use], (counts - shown)[:, in_use]
    for part in parts:
        part.eliminate_zeros()
    return parts


def planted(
    topic_word: np.ndarray, n_documents: int, length: int, concentration: float, even: bool, seed: int
) -> Planted:
    """Topic n has 1 / n of the first one's size, unless all are `even`."""
    rng = np.random.default_rng(seed)
    sizes = np.arange(1.0, len(topic_word) + 1) ** (0 if even else -1)
    doc_topic = rng.dirichlet(sizes * concentration / sizes.sum(), n_documents)
    doc_counts = rng.multinomial(np.maximum(rng.poisson(length, n_documents), 2), doc_topic)
    counts = sp.csr_array((n_documents, topic_word.shape[1]), dtype=np.int32)
    for chances, tokens in zip(topic_word, doc_counts.T, strict=True):
        cells = np.arange(n_documents).repeat(tokens), rng.choice(len(chances), tokens.sum(), p=chances)
        counts += sp.csr_array((np.ones(tokens.sum(), np.int32), cells), counts.shape)
    return Planted(counts, doc_topic, topic_word)


def recovery(truth: Planted, doc_topic: np.ndarray, topic_word: np.ndarray) -> tuple[int, float, float]:
    """The topics whose match has five of their ten top words, and the total variation of sizes and of mixtures."""
    _, match = linear_sum_assignment(np.sqrt(truth.topic_word) @ np.sqrt(topic_word.T), maximize=True)
    true_top, top = (np.argsort(-words, axis=1)[:, :10] for words in (truth.topic_word, topic_word[match]))
    found = (true_top[:, :, None] == top[:, None, :]).sum(axis=(1, 2)) >= 5
    errors = doc_topic[:, match] - truth.doc_topic
    return int(found.sum()), np.abs(errors.mean(axis=0)).sum() / 2, np.abs(errors).sum(axis=1).mean() / 2


def own(cases: list[tuple[Path, int]], tools: list[str]) -> None:
    header("own perplexity", "no topics", *tools)
    for path, n_topics in cases:
        shown, hidden = hide_a_fifth(_counted(path))
        plain = own_perplexity(shown, hidden, np.ones((shown.shape[0], 1)), shown.sum(axis=0)[None] / shown.sum())
        scores = (own_perplexity(shown, hidden, *_fit(tool, shown, n_topics)[:2]) for tool in tools)
        row(f"{_name(path)}, K={n_topics}", round(plain), *map(round, scores))


def recovered(path: Path, shapes: list[str], even: bool, seeds: int, tools: list[str]) -> None:
    """`path` holds `topic_word`, or its square roots as `root_topic_word`."""
    with np.load(path) as saved:
        topic_word = saved["topic_word"] if "topic_word" in saved else saved["root_topic_word"].astype(float) ** 2
    topic_word = scoring.normalised(topic_word)
    header(
        "planted", "tool", f"found of {len(topic_word)}", "size error", "mixture error", "above the truth", "seconds"
    )
    for shape in shapes:
        corpora = [planted(topic_word, *SHAPES[shape], even, seed) for seed in range(seeds)]
        test = planted(topic_word, 4000, *SHAPES[shape][1:], even, seeds).counts
        for tool in tools:
            figures = []
            for truth in corpora:
                fit = _fit(tool, truth.counts, len(topic_word))
                known = truth.counts.sum(axis=0) > 0
                ours, true = (
                    scoring.held_out_perplexity(words[:, known], truth.counts[:, known], test[:, known])
                    for words in (fit.topic_word, topic_word)
                )
                figures.append((*recovery(truth, *fit[:2]), ours / true - 1, fit.seconds))
            found, sizes, mixtures, above, seconds = np.mean(figures, axis=0)
            row(shape, tool, f"{found:.1f}", f"{sizes:.3f}", f"{mixtures:.3f}", f"{above:.1%}", f"{seconds:.1f}")


def classes(paths: list[Path], tools: list[str]) -> None:
    """Each document's main topic against the column `label`, from raw text. Peers get the counts that plsa makes."""
    header("NMI, seconds", *tools)
    scores = []
    for path in paths:
        labels, cells = _column(path, "label"), []
        measure(PLSA, "vectorize", path, "-o", "corpus.npz")
        for tool in tools:
            source = sp.csr_array(sp.load_npz("corpus.npz")) if tool in peers.PEERS else path
            fit = _fit(tool, source, len(set(labels)))
            cells.append((normalized_mutual_info_score(labels, fit.doc_topic.argmax(axis=1)), fit.seconds))
        row(f"{_name(path)}, K={len(set(labels))}", *(f"{nmi:.3f}, {seconds:.1f}" for nmi, seconds in cells))
        scores.append([nmi for nmi, _ in cells])
    row("mean", *(f"{nmi:.3f}" for nmi in np.mean(scores, axis=0)))


def _fit(tool: str, source: sp.csr_array | Path, n_topics: int) -> Fit:
    if sp.issparse(source):
        sp.save_npz("counts.npz", source, compressed=False)
        source = Path("counts.npz")
    Path("fit.npz").unlink(missing_ok=True)
    if tool in peers.PEERS:
        arguments = tool, peers.PEERS[tool][1], source, n_topics, 0, usable_cores(), "fit.npz"
        measure(sys.executable, peers.__file__, *arguments)
    elif tool.startswith("bertopic"):
        python = os.environ.get("BERTOPIC_PYTHON", sys.executable)
        Path("texts.json").write_text(json.dumps(_column(source, "text")))
        script = Path(__file__).with_name("bertopic_peer.py")
        seconds = measure(python, script, "texts.json", n_topics if tool.endswith("k-means") else 0, "fit.npz").seconds
    else:
        seconds = measure(PLSA, "fit", source, "-k", n_topics, "--method", tool, "-o", "fit.npz").seconds
    with np.load("fit.npz") as saved:
        seconds = float(saved["seconds"]) if tool in peers.PEERS else seconds
        return Fit(saved["doc_topic"], scoring.normalised(saved["topic_word"]), seconds)


def _counted(path: Path) -> sp.csr_array:
    counter = CountVectorizer(stop_words="english", min_df=3, token_pattern=r"\b[a-zA-Z]{3,}\b")
    return sp.csr_array(counter.fit_transform(_column(path, "text")))


def _column(path: Path, name: str) -> list[str]:
    csv.field_size_limit(2**31 - 1)
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8", newline="") as table:
        return [cells[name] for cells in csv.DictReader(table)]


def _name(path: Path) -> str:
    return path.name.partition(".")[0]
