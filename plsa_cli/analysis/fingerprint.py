"""Recognise a corpus again."""

import hashlib

from plsa_cli.counts import Counts


def fingerprint(counts: Counts) -> str:
    """Equal for equal counts in equal order, however they are typed or were cut into batches."""
    digest = hashlib.sha256(counts.indptr.astype("<i8").tobytes())
    for _, piece in counts.pieces():
        digest.update(piece.indices.astype("<i4").tobytes() + piece.data.astype("<f8").tobytes())
    return digest.hexdigest()
