"""Fit one other tool to a count matrix, and save its topics with the seconds that the fit alone took.

    python peers.py TOOL EFFORT TRAIN.npz K SEED THREADS OUT.npz

EFFORT is the tool's own iterations, passes or sweeps. This file imports nothing from the project,
since some peers need an environment of their own. docs/benchmarks.md says how the settings were chosen.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy.sparse as sp


@dataclass
class Job:
    counts: sp.csr_matrix
    n_topics: int
    effort: int
    seed: int
    threads: int
    scratch: Path
    seconds: float = 0.0
    doc_topic: np.ndarray | None = None  # of the documents that have words, from the tools that are asked for it

    @contextmanager
    def timed(self) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds = time.perf_counter() - start

    def bags(self) -> list[list[tuple[int, int]]]:
        return [list(zip(row.indices.tolist(), row.data.tolist(), strict=True)) for row in self.counts if row.nnz]

    def zeros(self) -> np.ndarray:
        return np.zeros((self.n_topics, self.counts.shape[1]))


def sklearn_nmf(job: Job) -> np.ndarray:
    from sklearn.decomposition import NMF

    model = NMF(job.n_topics, beta_loss="kullback-leibler", solver="mu", max_iter=job.effort, random_state=job.seed)
    counts = job.counts.astype(np.float32)  # much quicker than float64
    with job.timed():
        model.fit(counts)
    return model.components_


def sklearn_lda(job: Job) -> np.ndarray:
    from sklearn.decomposition import LatentDirichletAllocation

    model = LatentDirichletAllocation(
        job.n_topics,
        max_iter=job.effort,
        n_jobs=job.threads,
        doc_topic_prior=0.1,
        topic_word_prior=0.05,
        random_state=job.seed,
    )
    with job.timed():
        model.fit(job.counts.astype(np.float32))
    return model.components_


def gensim(job: Job) -> np.ndarray:
    from gensim.models import LdaModel

    bags, words = job.bags(), {word: str(word) for word in range(job.counts.shape[1])}
    random.Random(job.seed).shuffle(bags)  # it learns online, and does badly on documents sorted by subject
    with job.timed():
        model = LdaModel(bags, job.n_topics, words, passes=job.effort, eval_every=None, random_state=job.seed)
    return model.get_topics()


def tomotopy(job: Job) -> np.ndarray:
    import tomotopy

    model = tomotopy.LDAModel(k=job.n_topics, eta=0.05, seed=job.seed + 1)
    for bag in job.bags():
        model.add_doc([str(word) for word, count in bag for _ in range(int(count))])
    with job.timed():
        model.train(job.effort, workers=job.threads)
    job.doc_topic = np.array([document.get_topic_dist() for document in model.docs])
    topic_word = job.zeros()
    topic_word[:, list(map(int, model.used_vocabs))] = [model.get_topic_word_dist(k) for k in range(job.n_topics)]
    return topic_word


def enstop(job: Job) -> np.ndarray:
    setattr(np, "float", float)  # noqa: B010  # it still uses this name
    from enstop import PLSA

    counts = job.counts[job.counts.getnnz(axis=1) > 0]
    PLSA(n_components=2, n_iter=2).fit(counts[:50])  # compiles, outside the timing
    with job.timed():
        return (
            PLSA(n_components=job.n_topics, n_iter=job.effort, tolerance=0, random_state=job.seed)
            .fit(counts)
            .components_
        )


def bigartm(job: Job) -> np.ndarray:
    os.chdir(job.scratch)  # it writes logs where it stands
    import artm

    Path("counts.vw").write_text(
        "".join(f"d{n} {' '.join(f'w{word}:{count}' for word, count in bag)}\n" for n, bag in enumerate(job.bags()))
    )
    batches = artm.BatchVectorizer(data_path="counts.vw", data_format="vowpal_wabbit", target_folder="batches")
    model = artm.ARTM(
        num_topics=job.n_topics,
        dictionary=batches.dictionary,
        num_processors=job.threads,
        num_document_passes=5,
        seed=job.seed,
    )
    with job.timed():
        model.fit_offline(batches, num_collection_passes=job.effort)
    phi, topic_word = model.get_phi(), job.zeros()
    topic_word[:, [int((name if isinstance(name, str) else name[1])[1:]) for name in phi.index]] = phi.to_numpy().T
    return topic_word


def mallet(job: Job) -> np.ndarray:
    def run(arguments: str) -> None:
        command = [os.environ.get("MALLET", "mallet"), *arguments.split()]
        subprocess.run(command, cwd=job.scratch, check=True, capture_output=True)

    lines = (f"d x {' '.join(f'w{word} ' * int(count) for word, count in bag)}\n" for bag in job.bags())
    (job.scratch / "texts").write_text("".join(lines))
    run(r"import-file --input texts --output corpus --keep-sequence --token-regex \S+")
    with job.timed():
        run(
            f"train-topics --input corpus --num-topics {job.n_topics} --num-iterations {job.effort} "
            f"--optimize-interval 10 --optimize-burn-in {min(200, job.effort // 4)} --num-threads {job.threads} "
            f"--random-seed {job.seed + 1} --topic-word-weights-file weights --output-doc-topics mixtures"
        )
    job.doc_topic = np.loadtxt(job.scratch / "mixtures", usecols=range(2, 2 + job.n_topics), ndmin=2)
    topic_word = job.zeros()
    with open(job.scratch / "weights") as weights:
        for topic, word, weight in map(str.split, weights):
            topic_word[int(topic), int(word[1:])] = float(weight)
    return topic_word


# Each tool with its full effort, and a shorter one.
PEERS: dict[str, tuple[Callable[[Job], np.ndarray], int, int]] = {
    "sklearn-nmf": (sklearn_nmf, 200, 30),
    "sklearn-lda": (sklearn_lda, 50, 10),
    "gensim": (gensim, 10, 2),
    "tomotopy": (tomotopy, 1000, 100),
    "enstop": (enstop, 100, 30),
    "bigartm": (bigartm, 100, 20),
    "mallet": (mallet, 1000, 100),
}

if __name__ == "__main__":
    tool, effort, train, n_topics, seed, threads, output = sys.argv[1:]
    output = os.path.abspath(output)
    with tempfile.TemporaryDirectory() as scratch:
        job = Job(sp.csr_matrix(sp.load_npz(train)), int(n_topics), int(effort), int(seed), int(threads), Path(scratch))
        members = {"topic_word": PEERS[tool][0](job), "seconds": job.seconds}
        if job.doc_topic is not None:
            members["doc_topic"] = np.tile(job.doc_topic.mean(axis=0), (job.counts.shape[0], 1))
            members["doc_topic"][job.counts.getnnz(axis=1) > 0] = job.doc_topic
        np.savez(output, **members)
