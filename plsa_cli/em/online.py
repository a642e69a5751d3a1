"""Fit a large corpus in few passes, by updating the topics after each block of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from plsa_cli.em.loop import Loop, State
from plsa_cli.em.step import Request, Statistics, first_iterates, step
from plsa_cli.em.tiles import Block, row_chunks
from plsa_cli.em.weights import Iterates, column_sums
from plsa_cli.runtime.disk import Array

SETTLING_STEPS = 5  # from even mixtures, since none is kept from one pass to the next
INERTIA = 2  # against a new block, what the topics say of a word weighs as much as so many blocks and one token
TRACE = 1e-3  # of a word's tokens, spread over the topics by size, for a word that the sample lacked


@dataclass(frozen=True, eq=False)
class OnlineLoop(Loop):
    """An iteration is a pass over all blocks, each of which must be a fair sample of the corpus.

    `state.words.counts` follows the latest blocks closely, and so moves fast but is noisy. `state.words.previous` adds
    up the whole pass, the later blocks weighing more, and that sum is what the stage ends with.
    """

    blocks: Callable[[int], Iterable[Block]]  # from the given one to the last

    def run_stage(self, state: State) -> None:
        stage, tokens = state.stage, self._all_word_tokens.astype(np.float32)[:, None]
        if not state.iteration and not state.blocks_done:
            counts = _with_row_sums(state.words.counts + TRACE * tokens * state.sizes, tokens)
            state.words = Iterates(counts, np.zeros_like(counts))
        while state.iteration < stage.max_iter:
            for block in self.blocks(state.blocks_done):
                self._learn_from(block, state, tokens)
                self.after_iteration(state)
        counts = _with_row_sums(state.words.previous + TRACE * state.words.counts, tokens)
        state.words, state.topic_tokens, state.converged = Iterates(counts, counts), column_sums(counts), True

    def _learn_from(self, block: Block, state: State, tokens: Array) -> None:
        stage, (moving, summed) = state.stage, state.words
        rule = replace(state.next_rule(), doc_momentum=stage.momentum)
        request = self._request(state, rule, settling=SETTLING_STEPS)
        statistics = Statistics.zeros(request)
        step(block, first_iterates(block.documents, moving.shape[1], None, 0), request, statistics, self.run)
        self._note_objective(state, request, statistics.log_likelihood)
        state.blocks_done += 1

        def update(rows: slice) -> None:
            counts, total = statistics.by_word[rows], tokens[rows]
            if not stage.one_topic:
                counts *= request.word_weights[rows]
            if self.pseudo_counts is not None:
                counts += self.pseudo_counts[rows] / stage.blocks
            if state.blocks_done == 1:
                summed[rows] = 0
            summed[rows] += counts * (state.blocks_done / stage.blocks)
            moving[rows] *= INERTIA / stage.blocks + 1 / total.clip(1)
            moving[rows] += counts
            _with_row_sums(moving[rows], total)

        self.run(update, row_chunks(moving))
        if state.blocks_done == stage.blocks:
            state.iteration, state.blocks_done = state.iteration + 1, 0

    def _note_objective(self, state: State, request: Request, of_block: float) -> None:
        """As in any stage, the first iteration has no entry of its own."""
        if state.iteration:
            if not state.blocks_done:
                state.history.append(self._rest_of_objective(request))
            state.history[-1] += of_block


def _with_row_sums(counts: Array, tokens: Array) -> Array:
    """In place. A word's total is known, so the blocks need only say how it is shared between the topics."""
    counts *= tokens / np.einsum("wk->w", counts).clip(1e-30)[:, None]
    return counts
