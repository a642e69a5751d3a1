"""`edit`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from plsa_cli.api.calls import Call
from plsa_cli.data import values
from plsa_cli.data.model import Model
from plsa_cli.data.rows import Row
from plsa_cli.data.values import checked
from plsa_cli.fitting.splitting import with_topic_split
from plsa_cli.results.coherence import chance_coherence, coherence
from plsa_cli.results.inference import corpus_mixtures
from plsa_cli.results.labels import find_topics
from plsa_cli.results.regrouping import new_numbers, regrouped
from plsa_cli.results.topics import top_word_lists
from plsa_cli.runtime.errors import UsageError

Names = int | str | Sequence[int | str]


def edited(
    model: Model, source: Any, call: Call, merge: Names | Sequence[Names], drop: Names, split: Names, seed: int
) -> tuple[Model, list[Row]]:
    """The new model, and a row for each old topic and what became of it. Every name is one of the old model's."""
    # A flat list of names is one group.
    groups = merge if isinstance(merge, list | tuple) and not all(map(_is_one_name, merge)) else [merge]
    merges = [found for group in groups if (found := _topics(group, model))]
    drops, splits = _topics(drop, model), _topics(split, model)
    if not (merges or drops or splits):
        raise UsageError("say what to change, with --merge, --drop or --split.")
    if any(len(group) < 2 for group in merges):
        raise UsageError("--merge takes two or more topics, such as 2,10.")
    uses = Counter([*set(chain.from_iterable(merges)), *drops, *splits])
    if twice := [topic for topic, times in uses.items() if times > 1]:
        raise UsageError(f"topic {twice[0]} is named for two different changes. Make them one after the other.")
    if splits and source is None:
        raise UsageError("--split needs the SOURCE that the model was fitted on.")

    numbers = new_numbers(model.n_topics, merges, drops)
    changes = dict.fromkeys(uses, "merged") | dict.fromkeys(drops, "dropped") | dict.fromkeys(splits, "split")
    moves = list(enumerate(numbers.tolist()))
    new = regrouped(model, numbers)
    if source is None:
        call.refuse_source_options()
    else:
        corpus = call.corpus(call.reader(source, model), model, keep_texts=False)
        for topic in splits:
            moves.append((topic, new.n_topics))
            new = with_topic_split(new, int(numbers[topic]), corpus, seed, call.run)
        if splits:
            record = new.record and replace(
                new.record, fingerprint=corpus.counts.fingerprint, mixtures_are_inferred=True
            )
            new = replace(new, training=corpus_mixtures(new, corpus, call.run, with_gains=True), record=record)
        scores = coherence(new.topic_word, [corpus.counts]), chance_coherence(new.topic_word, corpus.counts)
        new = replace(new, coherence=scores[0], chance_coherence=scores[1])
    if new.record:
        words = [f"--merge {','.join(map(str, group))}" for group in merges]
        words += [f"--{name} {','.join(map(str, one))}" for name, one in (("drop", drops), ("split", splits)) if one]
        new = replace(new, record=replace(new.record, edits=[*new.record.edits, " ".join(words)]))
    old_words, new_words = top_word_lists(model, 10), top_word_lists(new, 10)
    return new, [
        {
            "old_topic": old,
            "topic": topic if topic >= 0 else None,
            "change": changes.get(old, "kept" if old == topic else "renumbered"),
            "label": new.shown_labels[topic] if topic >= 0 else model.shown_labels[old],
            "words": new_words[topic] if topic >= 0 else old_words[old],
        }
        for old, topic in sorted(moves)
    ]


def _is_one_name(name: Any) -> bool:
    return not isinstance(name, Iterable) or isinstance(name, str)


def _topics(names: Any, model: Model) -> list[int]:
    """A string holds names parted by commas, unless the whole of it is a label."""
    labels = {label.casefold() for label in model.labels if label}
    typed = checked("topics", values.several(values.text), names)
    single = [part for name in typed for part in ([name] if name.casefold() in labels else name.split(","))]
    return list(dict.fromkeys(topic for name in single for topic in find_topics(name, model.labels)))
