"""Write inputs, and look at the corpus that `vectorize` makes of them."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tests.driver import error, plsa


class Saved(NamedTuple):
    counts: list
    vocabulary: list | None
    ids: list
    metadata: dict
    notes: str

    @property
    def bags(self):
        """Each document's words in sorted order, as one string."""
        return [
            " ".join(sorted(word for word, count in zip(self.vocabulary, row, strict=True) for _ in range(int(count))))
            for row in self.counts
        ]


def write(name, content, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return name


def vectorize(*arguments, stdin=None):
    notes = plsa("vectorize", *arguments, "-o", "saved.npz", stdin=stdin).stderr
    with np.load("saved.npz") as file:
        vocabulary = file["vocabulary"].tolist() if "vocabulary" in file else None
        ids, metadata = file["ids"].tolist(), json.loads(file["metadata"].tobytes())
    return Saved(sparse.load_npz("saved.npz").toarray().tolist(), vocabulary, ids, metadata, notes)


def from_lines(lines, *arguments):
    return vectorize("-", "--lines", *arguments, stdin="".join(line + "\n" for line in lines))


def refusal(*arguments, **options):
    message = error("vectorize", *arguments, "-o", "refused.npz", **options)
    assert not Path("refused.npz").exists()
    return message
