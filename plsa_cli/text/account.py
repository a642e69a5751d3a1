"""What became of a corpus's documents and words."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from plsa_cli.data.corpus import Corpus
from plsa_cli.runtime.errors import PlsaError, examples, plural
from plsa_cli.text.filters import Candidates, Selection
from plsa_cli.text.forms import Cutter, normalise
from plsa_cli.text.words import Dropped

MOST_NAMED = 40  # words, which is a few lines of a terminal

_REMEDIES = {
    Dropped.STOP_WORD: "Name the word in --keep-words, or pass --stop-words none",
    Dropped.BY_NAME: "Drop fewer words",
    Dropped.NUMBER: "Pass --keep-numbers to count them",
    Dropped.SHORT: "Lower --min-length",
    Dropped.MIN_DF: "Lower --min-df",
    Dropped.MAX_DF: "Raise --max-df",
}


@dataclass
class Account:
    stop_list: str = ""
    duplicates: int = 0
    skipped_files: int = 0
    lost: Counter[Dropped] = field(default_factory=Counter)  # tokens
    limits: dict[Dropped, str] = field(default_factory=dict)
    # The word that a form is counted as.
    word_of: Callable[[str], str | Dropped] = str
    _boilerplate: Counter[str] = field(default_factory=Counter)  # how often each line went
    _with_boilerplate: int = 0  # documents
    _candidates: tuple[Candidates, Selection] | None = None

    def record(self, candidates: Candidates, selection: Selection) -> None:
        """Note the filters' work, and fail if they left nothing."""
        self._candidates, applied = (candidates, selection), selection.tokenisation
        words, _, tokens, _ = candidates
        limits = applied.min_df, applied.max_df, str(applied.max_features)
        self.limits = dict(zip(selection.dropped, limits, strict=True))
        for reason, taken in selection.dropped.items():
            if taken.any():
                self.lost[reason] += tokens[taken].sum()
        if not selection.kept.any():
            reasons = [reason for reason in self.lost if reason is not Dropped.PUNCTUATION]
            if not reasons:
                raise PlsaError("the documents hold no words.")
            last = reasons[-1] if words else max(reasons, key=self.lost.__getitem__)
            remedy = _REMEDIES.get(last, "Check the source")
            raise PlsaError(f"no word is left: the last were lost to {self._named(last)}. {remedy}.")

    def record_boilerplate(self, texts: list[str], removed: dict[int, list[int]]) -> None:
        self._with_boilerplate += len(removed)
        for place, numbers in removed.items():
            lines = texts[place].split("\n")
            self._boilerplate.update(lines[number].strip() for number in numbers)

    def lines(self, corpus: Corpus) -> list[str]:
        counts = corpus.counts
        details = {
            "empty": np.count_nonzero(counts.lengths == 0),
            "duplicated": self.duplicates,
            "skipped": self.skipped_files,
        }
        remarks = ", ".join(f"{number:,} {name}" for name, number in details.items() if number)
        kept = counts.doc_tokens.sum()
        lines = [
            f"Read {plural(counts.n_documents, 'document')}{f' ({remarks})' if remarks else ''}: "
            f"{plural(counts.n_words, 'word')}, {plural(kept, 'token')}.{self.stop_list and f' {self.stop_list}.'}"
        ]
        lost = [(reason, tokens) for reason, tokens in self.lost.most_common() if reason is not Dropped.PUNCTUATION]
        if lost:
            lines.append(
                f"Tokens lost: {', '.join(f'{tokens:,.0f} to {self._named(reason)}' for reason, tokens in lost)}."
            )
        if times := self._boilerplate:
            largest = [f'"{examples([line])}"' for line in sorted(times, key=lambda line: -times[line] * len(line))[:3]]
            lines.append(
                f"Boilerplate: removed {plural(times.total(), 'repeated line')} from "
                f"{plural(self._with_boilerplate, 'document')}, such as {', '.join(largest)}. "
                "--strip headers,mentions keeps them."
            )
        if self._candidates and Dropped.MAX_DF in self.lost:
            (words, _, tokens, _), selection = self._candidates
            taken = sorted(np.flatnonzero(selection.dropped[Dropped.MAX_DF]), key=lambda word: -tokens[word])
            lines.append(
                f"{self._named(Dropped.MAX_DF)} took {plural(len(taken), 'word')}: "
                f"{examples([words[word] for word in taken], MOST_NAMED)}. --keep-words keeps any of them."
            )
        return lines

    def explain(self, typed: str) -> str:
        if self._candidates is None:
            return f"{typed}: not in the vocabulary: the matrix has no words. Name them with --vocab."
        (words, documents, tokens, _), selection = self._candidates
        forms = Cutter(selection.tokenisation).forms(typed)
        word = typed if typed in words else self.word_of(" ".join(forms) or normalise(typed))
        if not forms and typed not in words:
            return f"{typed}: not in the vocabulary: addresses, handles, markup and punctuation are not words."
        if isinstance(word, Dropped):
            return (
                f"{typed}: not in the vocabulary: lost to {self._named(word)}. {_REMEDIES.get(word, 'It is no word')}."
            )
        if word not in words:
            cause = (
                f"it is read as {len(forms)} words, and is not a phrase" if len(forms) > 1 else "no document holds it"
            )
            return f"{typed}: not in the vocabulary: {cause}."
        place = words.index(word)
        seen = f"{plural(tokens[place], 'token')} in {plural(documents[place], 'document')}"
        for reason, taken in selection.dropped.items():
            if taken[place]:
                return f"{typed}: not in the vocabulary: {seen}, lost to {self._named(reason)}."
        return f"{typed}: in the vocabulary{'' if word == typed else f' as {word}'}: {seen}."

    def _named(self, reason: Dropped) -> str:
        return f"{reason.value} {self.limits[reason]}" if reason in self.limits else reason.value
