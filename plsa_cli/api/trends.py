"""`trends`."""

from collections.abc import Sequence
from typing import Any

from plsa_cli.api.calls import Call
from plsa_cli.data import values
from plsa_cli.data.model import Model
from plsa_cli.data.rows import PERIODS, WEIGHTS
from plsa_cli.data.values import checked
from plsa_cli.results.groups import Pair, clusters, contrasted, crossed, named_groupings, recent_and_earlier
from plsa_cli.results.inference import corpus_mixtures
from plsa_cli.results.trends import Trend, trend
from plsa_cli.runtime.errors import PlsaError, UsageError
from plsa_cli.runtime.notes import notify


def trend_table(
    model: Model,
    source: Any,
    by: str | Sequence[str],
    *,
    contrast: str | Sequence[str] | None = None,
    recent: int | None = None,
    cluster_by: str | None = None,
    period: str | None = None,
    day_first: bool | None = None,
    weight: str = "documents",
    **options: Any,
) -> tuple[Trend, list[Pair]]:
    """The shares, and the pairs of groups that are to be compared, if any."""
    columns, weight = checked("by", values.several(values.text), by), checked("weight", values.one_of(WEIGHTS), weight)
    period = None if period is None else checked("period", values.one_of(PERIODS), period)
    recent = None if recent is None else checked("recent", values.whole(1), recent)
    if not columns or (contrast is not None and recent is not None):
        raise UsageError("name a column with --by, and at most one of --contrast and --recent.")
    with Call(options) as call:
        corpus = call.corpus(call.reader(source, model), model, keep_texts=False)
        groupings = named_groupings(corpus, columns, period, day_first)
        if not period and (binned := next((one.period for one in groupings if one.period), None)):
            notify(f"Dates are binned by {binned}. --period chooses another length.")
        if contrast is not None:
            grouping, pairs = contrasted(groupings, contrast)
        else:
            grouping, pairs = (crossed(groupings), []) if recent is None else recent_and_earlier(groupings, recent)
        doc_cluster = clusters(corpus, None if cluster_by is None else str(cluster_by))
        table = trend(grouping, corpus_mixtures(model, corpus, call.run), weight == "tokens", doc_cluster)
    if doc_cluster is not None and cluster_by is None:
        notify("The intervals count the chunks of one document as one unit. --cluster-by none counts each.")
    if pairs and not (pairs := [pair for pair in pairs if table.tokens[pair.first] and table.tokens[pair.second]]):
        raise PlsaError("one of the two groups has no word that the model knows.")
    return table, pairs
