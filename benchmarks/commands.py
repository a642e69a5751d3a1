"""Reading text, and every other command, as whole processes."""

import sys
from pathlib import Path

from benchmarks.format_samples import write_samples
from benchmarks.measure import PLSA, header, measure, row, summary

COUNT_VECTORIZER = """
import sys, pathlib, scipy.sparse
from sklearn.feature_extraction.text import CountVectorizer
source, encoding = pathlib.Path(sys.argv[1]), sys.argv[2]
if source.is_dir():
    texts = (path.read_text(encoding) for path in sorted(source.rglob("*")) if path.is_file())
else:
    texts = open(source, encoding=encoding)
counts = CountVectorizer(stop_words="english", min_df=5, max_df=0.5).fit_transform(texts)
scipy.sparse.save_npz("theirs.npz", counts, compressed=False)
"""


def reading(cases: list[str]) -> None:
    """A case is FOLDER:ENCODING, or LINES_FILE:ENCODING."""
    header("source", "CountVectorizer s", "plsa s", "plsa s, encoding detected", "CountVectorizer MB", "plsa MB")
    for case in cases:
        source, _, encoding = case.rpartition(":")
        vectorize = PLSA, "vectorize", source, "-o", "ours.npz", *([] if Path(source).is_dir() else ["--lines"])
        theirs = measure(sys.executable, "-c", COUNT_VECTORIZER, source, encoding, repeats=3)
        given, detected = measure(*vectorize, "--encoding", encoding, repeats=3), measure(*vectorize, repeats=3)
        row(Path(source).name, theirs.seconds, given.seconds, detected.seconds, round(theirs[1]), round(given[1]))


def formats(lines: Path, sizes: list[int]) -> None:
    texts = lines.read_text("utf-8").split("\n")
    samples = []
    for size in sizes:
        Path(str(size)).mkdir()
        samples.append(write_samples(Path(str(size)), texts[:size]))
    header("format", *(f"{size:,} documents, s" for size in sizes))
    for name in samples[0]:
        row(name, *(measure(PLSA, "vectorize", one[name], "--input-format", name, "-o", "c.npz")[0] for one in samples))


def every_command(source: Path, n_topics: int) -> None:
    """`source` has a document a line."""
    lines = source.read_text("utf-8").split("\n")
    Path("earlier.txt").write_text("\n".join(lines[: len(lines) * 10 // 11]), "utf-8")
    measure(PLSA, "fit", "earlier.txt", "--lines", "-k", n_topics, "-o", "earlier.npz")
    text = f"{source} --lines"
    header(f"{source.name}, K={n_topics}", "seconds", "MB", "iterations")
    row("python -c 'import numpy, click'", *_cells(measure(sys.executable, "-c", "import numpy, click", repeats=9)), "")
    for command in (
        f"fit {text} -k {n_topics} -o m.npz",
        f"fit {text} --from earlier.npz -o continued.npz",
        "topics m.npz",
        "topics m.npz --rank frex",
        "documents m.npz --topic 0",
        f"documents m.npz {text} --topic 0",
        f"infer m.npz {text}",
        f"perplexity m.npz {text}",
        f"report m.npz {text} -o report.html",
        "compare m.npz earlier.npz",
        f"generate m.npz --docs {len(lines)}",
    ):
        words = command.split()
        cost = measure(PLSA, *words, repeats=9 if words[0] in ("topics", "documents") and text not in command else 1)
        iterations = summary(Path(words[-1]))["iterations"] if words[0] == "fit" else ""
        row(command.replace(text, "SOURCE"), *_cells(cost), iterations)
    print(f"\nThe report takes {Path('report.html').stat().st_size / 1e6:.1f} MB.")


def _cells(cost: tuple[float, float]) -> tuple[str, int]:
    return f"{cost[0]:.3f}", round(cost[1])
