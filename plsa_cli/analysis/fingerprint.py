"""Recognise a corpus again."""

import hashlib

from plsa_cli.counts import Counts

STEP = 1 << 18


def fingerprint(counts: Counts) -> str:
    """Equal for equal counts in equal order, however they are typed or were cut into batches."""
    digest = hashlib.sha256(counts.indptr.astype("<i8", copy=False).tobytes())
    for first in range(0, len(counts.data), STEP):
        digest.update(counts.indices[first : first + STEP].astype("<i4", copy=False).tobytes())
        digest.update(counts.data[first : first + STEP].astype("<f4").tobytes())
    return digest.hexdigest()
