"""What a fit needs of memory, and how much of the rest its blocks may take."""

from plsa_cli.em.start import MAX_SPARE_CLUSTERS, MERGE_WORDS
from plsa_cli.em.tiles import BLOCK_ENTRIES, TILE_FLOATS, row_weight
from plsa_cli.fitting.exploration import sample_entries, with_spare_topics
from plsa_cli.fitting.job import Job
from plsa_cli.fitting.methods import method_named
from plsa_cli.runtime.memory import budget

BLOCKS_SHARE = 0.8  # of what is left; the rest covers the error of the estimate


def room_for_blocks(job: Job, threads: int, n_workers: int = 0) -> float:
    """Refuse a fit that cannot keep to the budget. Each of `n_workers` on a cluster has word weights in transit."""
    working = _working_bytes(job, threads, 4 * n_workers) + 2 * budget().room_for(_mixture_bytes(job))
    budget().require(working, "this fit", "ask for fewer topics, or fewer words with --max-features")
    return BLOCKS_SHARE * budget().left(working)


def check_room_for_report(job: Job) -> None:
    budget().require(4 * _mixture_bytes(job) + 40 * len(job.corpus.counts.data), "--report", "report on a sample")


def _mixture_bytes(job: Job) -> int:
    return 4 * job.corpus.counts.n_documents * job.settings.n_topics


def _working_bytes(job: Job, threads: int, word_copies: int) -> float:
    """The most that the fit holds at once, besides the corpus and the blocks that are not being swept."""
    counts, n_topics, restarts = job.corpus.counts, job.settings.n_topics, job.settings.restarts
    word_copies += 5 + (restarts + 1 if restarts > 1 else 0) + (3 if job.earlier or job.seeds else 0)
    longest = int(counts.lengths.max())
    weight = int(counts.indptr[-1]) + row_weight(n_topics) * counts.n_documents
    part = min(1.0, BLOCK_ENTRIES / weight)
    entries, rows = part * int(counts.indptr[-1]) + longest, part * counts.n_documents
    parts = method_named(job.settings.method).most_parts
    rows = (
        max(rows, min(parts * counts.n_documents, entries, BLOCK_ENTRIES / row_weight(n_topics))) if parts > 1 else rows
    )
    block = 60 * entries + 24 * (n_topics + 10) * rows
    if method_named(job.settings.method).explores:
        n_topics, part = with_spare_topics(n_topics), min(1.0, sample_entries(counts) / weight)
        rows = max(rows, part * counts.n_documents)
        # Two rival trials are alive at once, beside the one that they came from.
        trials = 40 * (n_topics + 10) * part * counts.n_documents + 12 * n_topics * counts.n_words
        block = max(block, 60 * part * int(counts.indptr[-1]) + trials)
    words = counts.n_words * (4 * (n_topics + 10) * word_copies + 300)
    tiles = 8 * threads * max(TILE_FLOATS, (n_topics + 10) * max(longest, rows))
    n_clusters = min(n_topics + MAX_SPARE_CLUSTERS, 4 * n_topics, counts.n_documents)
    start = 32 * n_clusters * (n_clusters + min(MERGE_WORDS, counts.n_words)) + 32 * n_topics**2
    return float(words + block + tiles + start + 24 * counts.n_documents)
