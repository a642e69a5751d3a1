"""Blocks held in this process's memory."""

import numpy as np

from plsa_cli.counts import Array, Counts
from plsa_cli.em.step import Request, Statistics, first_trail, mixtures, step
from plsa_cli.em.tiles import BLOCK_ENTRIES, tile_block
from plsa_cli.em.weights import Rule, Trail, doc_weights
from plsa_cli.parallel import Map


class MemoryBackend:
    """Takes the blocks in turn; the threads share the tiles of each."""

    def __init__(self, counts: Counts, n_topics: int, run: Map, block_entries: int = BLOCK_ENTRIES) -> None:
        self._firsts, pieces = zip(*counts.pieces(block_entries), strict=True)
        self.blocks = run(lambda piece: tile_block(piece, n_topics), pieces)
        self._trails: list[Trail] = []
        self._run = run

    def begin(self, n_topics: int, seed: int | None) -> None:
        self._trails = [
            first_trail(block.documents, n_topics, seed, first)
            for first, block in zip(self._firsts, self.blocks, strict=True)
        ]

    def sweep(self, request: Request) -> Statistics:
        total = Statistics.zeros(request)
        for number, block in enumerate(self.blocks):
            self._trails[number] = step(block, self._trails[number], request, total, self._run)
        return total

    def doc_topic(self, rule: Rule) -> Array:
        return np.concatenate(
            [
                mixtures(block.documents, doc_weights(trail, block.documents.tokens, rule, self._run))
                for block, trail in zip(self.blocks, self._trails, strict=True)
            ]
        )
