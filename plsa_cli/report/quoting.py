"""The passages and short quotations that show each topic."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from plsa_cli.data.model import Mixtures, Model
from plsa_cli.report.naming import name_columns
from plsa_cli.results.groups import NO_GROUP, Grouping
from plsa_cli.results.passages import Passages
from plsa_cli.results.search import best_documents, typicality
from plsa_cli.results.topics import marking_weights
from plsa_cli.runtime.threads import Map

PASSAGE_LENGTH = 380
QUOTATION_LENGTH = 170
QUOTATIONS = 2
NAME_WEIGHT = 3  # of a word of the topic's name, against its other words
LEAST_SHARE = 0.02  # of a document, for it to be typical of a topic


class Quoted(NamedTuple):
    examples: list[dict[str, Any]]
    quotations: list[dict[str, Any]]  # each names the example that it is cut from


def quoted_topics(
    model: Model,
    documents: Mixtures,
    texts: Sequence[str | None] | None,
    groupings: Sequence[Grouping],
    n_passages: int,
    run: Map,
) -> Iterator[Quoted]:
    """Each topic's most typical documents. Copies of a text, which are equally typical, are shown once."""
    passages = Passages(model, run)
    for topic, (weights, name) in enumerate(zip(marking_weights(model), name_columns(model), strict=True)):
        # A quotation stands beside the topic's name, so it should bear that name out.
        name_weights = weights.copy()
        name_weights[name] *= NAME_WEIGHT
        found: dict[str | int, dict[str, Any]] = {}
        short = []
        for row in best_documents(typicality(documents, topic), documents.doc_tokens, 4 * n_passages):
            text, share = texts[row] if texts else None, float(documents.doc_topic[row : row + 1][0, topic])
            if len(found) == n_passages or (found and share < LEAST_SHARE):
                break
            parts = None if text is None else passages.best(text, weights, PASSAGE_LENGTH)
            if (key := row if parts is None else "".join(parts)) in found:
                continue
            source = documents.ids[row]
            groups = [grouping.names[grouping.doc_group[row]] for grouping in groupings]
            tags = [group for group in groups if group != NO_GROUP and not source.startswith(f"{group}/")]
            found[key] = {"id": source, "tags": tags[:3], "share": round(share, 3), "parts": parts}
            short.append([""] if text is None else passages.best(text, name_weights, QUOTATION_LENGTH))
        yield Quoted(list(found.values()), _quotations(short, [model.vocabulary[column] for column in name]))


def _quotations(excerpts: list[list[str]], name: list[str]) -> list[dict[str, Any]]:
    """Of the examples' short excerpts, those that hold the topic's words and read as prose."""

    def merit(example: int) -> float:
        parts = excerpts[example]
        text = "".join(parts)
        # Code, tables and signatures are thick with digits and signs, and lists with marked words.
        signs = sum(character.isascii() and not character.isalpha() and character != " " for character in text)
        marked = {word.lower() for word in parts[1::2]}
        n_words = min(len(marked), 5) + NAME_WEIGHT * sum(any(word in mark for mark in marked) for word in name)
        n_cut_sentences = text.endswith("…") + (text.startswith("…") and text[1:2].islower())
        return (1 + n_words) * (1 - signs / len(text)) ** 8 * 0.7**n_cut_sentences * 0.96**example

    ranked = sorted((example for example, parts in enumerate(excerpts) if any(parts)), key=merit, reverse=True)
    distinct: dict[str, int] = {}
    for example in ranked:
        distinct.setdefault("".join(excerpts[example]), example)
    return [{"text": text, "example": example} for text, example in distinct.items()][:QUOTATIONS]
