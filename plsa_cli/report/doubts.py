"""Why a reader should not take a topic at its face, in plain words."""

from collections.abc import Iterator

from plsa_cli.data.model import DOUBTFUL_DRIFT, Mixtures, Model
from plsa_cli.results.diagnosis import SINGLE_SOURCE_SHARE, TopSources, top_sources


def topic_doubts(
    model: Model, documents: Mixtures | None, are_chunks: bool, with_names: bool
) -> list[list[dict[str, str]]]:
    """For each topic, a short `mark` and a `reason` for each doubt. A source is named only `with_names`."""
    sources = None
    if documents is not None:
        # Every topic of a single book comes from that book, so there the chunk is the source.
        first, last = (documents.ids[row].rpartition("#")[0] for row in (0, -1))
        sources = top_sources(documents, are_chunks and first != last)
    return [
        [{"mark": mark, "reason": reason} for mark, reason in _doubts(model, topic, sources, with_names)]
        for topic in range(model.n_topics)
    ]


def _doubts(model: Model, topic: int, sources: TopSources | None, with_names: bool) -> Iterator[tuple[str, str]]:
    if sources is not None and sources.shares[topic] > SINGLE_SOURCE_SHARE:
        name = f" ({sources.names[topic]})" if with_names else ""
        yield "one source", f"{sources.shares[topic]:.0%} of its text comes from a single document{name}."
    if model.found_in is not None and 2 * model.found_in[topic] <= model.restarts:
        yield "unstable", f"It was found in only {model.found_in[topic]} of {model.restarts} runs of the analysis."
    if model.shown_labels[topic] != model.labels[topic]:
        yield "drifted", "Its words have changed much since it was named, so the name may no longer fit."
    elif model.drift is not None and topic < len(model.drift) and model.drift[topic] > DOUBTFUL_DRIFT:
        yield "drifted", "Its words have changed much since the earlier model, so it may be another theme now."
    coherence, by_chance = model.coherence, model.chance_coherence
    if coherence is not None and by_chance is not None and model.n_topics > 1 and coherence[topic] < by_chance[topic]:
        yield "loose words", "Its top words occur together no more often than chance would have them."
