"""Every command and method, and the estimator, as whole processes."""

import csv
import datetime
import sys
from pathlib import Path

from benchmarks.measure import PLSA, Cost, header, measure, row

# Each may use what an earlier one wrote.
COMMANDS = (
    "vectorize texts.csv -o corpus.npz",
    "fit corpus.npz -k K -o m.npz",
    "fit corpus.npz -k K --method lda -o lda.npz",
    "fit corpus.npz -k K --method tempered",
    "fit corpus.npz -k K --method plsa",
    "fit corpus.npz -k K --across day",
    "fit corpus.npz -k K --restarts 3",
    "fit texts.csv -k K -o m.npz",
    "fit texts.csv -k K --report r.html",
    "fit texts.csv --from earlier.npz -o continued.npz",
    "select corpus.npz -k 10,20",
    "topics m.npz",
    "topics m.npz --rank frex",
    "topics m.npz texts.csv --by day",
    "info m.npz",
    "label m.npz 0=First",
    "edit m.npz --merge 0,1 --drop 2 -o edited.npz",
    "edit m.npz corpus.npz --split 0 -o edited.npz",
    "compare m.npz earlier.npz",
    "documents m.npz --topic 0",
    "documents m.npz texts.csv --like 1",
    "infer m.npz texts.csv",
    "infer lda.npz texts.csv",
    "infer m.npz texts.csv --keep-columns",
    "infer m.npz --format jsonl",
    "infer m.npz -o rows.csv",
    "infer m.npz -o rows.parquet",
    "infer m.npz -o rows.xlsx",
    "perplexity m.npz texts.csv",
    "trends m.npz texts.csv --by day",
    "report m.npz texts.csv -o r.html",
    "generate m.npz --docs N",
)
ESTIMATOR = {
    "PLSA.fit": "joblib.dump(PLSA(K).fit(counts), 'estimator')",
    "PLSA.transform": "joblib.load('estimator').transform(counts)",
    "PLSA.score": "joblib.load('estimator').score(counts)",
}
PRELUDE = "import joblib, scipy.sparse; from plsa_cli import PLSA; counts = scipy.sparse.load_npz('corpus.npz'); "

# What `generate` is asked for, and the topics to fit.
SHAPES = {
    "500,000 documents of 3 to 8 tokens": ("--docs 500000 --length 3:8 --words 20000 -k 20", 20),
    "8 documents of 5 million tokens": ("--docs 8 --length 5000000:5000000 --words 200000 -k 5", 5),
    "a million words": ("--docs 20000 --length 100:300 --words 1000000 -k 20", 20),
    "1,000 topics": ("--docs 20000 --length 100:200 --words 10000 -k 1000", 1000),
}


def every_command(sources: list[Path], n_topics: int) -> None:
    """A source has a document a line."""
    columns = [_costs(source, n_topics) for source in sources]
    header(f"K={n_topics}", *(source.name for source in sources))
    for name in columns[0]:
        row(f"`{name}`", *(column[name] for column in columns))


def odd_shapes() -> None:
    header("corpus", "`fit`", "`fit --method lda`", "`infer`", "`perplexity`")
    for name, (shape, n_topics) in SHAPES.items():
        measure(PLSA, "generate", *shape.split(), "--alpha", 2 / n_topics, "--beta", 0.05, "-o", "c.npz")
        fit = f"fit c.npz -k {n_topics}"
        commands = f"{fit} -o m.npz", f"{fit} --method lda", "infer m.npz c.npz", "perplexity m.npz c.npz"
        row(name, *(measure(PLSA, *command.split()) for command in commands))


def _costs(source: Path, n_topics: int) -> dict[str, Cost]:
    texts = source.read_text("utf-8").rstrip("\n").split("\n")
    _write_table("texts.csv", texts)
    _write_table("earlier.csv", texts[: len(texts) * 10 // 11])
    measure(PLSA, "fit", "earlier.csv", "-k", n_topics, "-o", "earlier.npz")
    costs = {"python -c 'import numpy, click'": measure(sys.executable, "-c", "import numpy, click", repeats=5)}
    for command in COMMANDS:
        words = [{"K": n_topics, "N": len(texts)}.get(word, word) for word in command.split()]
        cost = measure(PLSA, *words)
        costs[command] = cost if cost.seconds > 0.5 else measure(PLSA, *words, repeats=5)
    for name, statement in ESTIMATOR.items():
        costs[name] = measure(sys.executable, "-c", f"{PRELUDE}K = {n_topics}; {statement}")
    return costs


def _write_table(path: str, texts: list[str]) -> None:
    days = (datetime.date(2020, 1, 1) + datetime.timedelta(number % 1000) for number in range(len(texts)))
    with open(path, "w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows([("day", "text"), *zip(days, texts, strict=True)])
