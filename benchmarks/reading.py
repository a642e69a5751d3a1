"""`vectorize`, beside CountVectorizer and in every format."""

import sys
from pathlib import Path

from benchmarks.format_samples import write_samples
from benchmarks.measure import PLSA, header, measure, row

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


def beside_count_vectorizer(cases: list[tuple[Path, str]]) -> None:
    """A case is a folder or a file of lines, and its encoding."""
    header("source", "CountVectorizer s", "plsa s", "plsa s, encoding detected", "CountVectorizer MB", "plsa MB")
    for source, encoding in cases:
        vectorize = PLSA, "vectorize", source, "-o", "ours.npz", *([] if source.is_dir() else ["--lines"])
        theirs = measure(sys.executable, "-c", COUNT_VECTORIZER, source, encoding, repeats=3)
        given, detected = measure(*vectorize, "--encoding", encoding, repeats=3), measure(*vectorize, repeats=3)
        row(source.name, theirs.seconds, given.seconds, detected.seconds, round(theirs[1]), round(given[1]))


def formats(lines: Path, sizes: list[int]) -> None:
    texts = lines.read_text("utf-8").split("\n")
    samples = []
    for size in sizes:
        Path(str(size)).mkdir()
        samples.append(write_samples(Path(str(size)), texts[:size]))
    header("format", *(f"{size:,} documents, s" for size in sizes))
    for name in samples[0]:
        row(name, *(measure(PLSA, "vectorize", one[name], "--input-format", name, "-o", "c.npz")[0] for one in samples))
