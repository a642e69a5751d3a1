"""The list of topics, which `fit` and `topics` both print."""

from plsa_cli.api import Excerpt, Row
from plsa_cli.cli.output import Output


def print_topics(rows: list[Row], output: Output) -> None:
    if not output.is_table:
        output.print([rows])
        return
    from plsa_cli.cli.table import Figure, bar, percent

    largest = max(row["share"] or 0 for row in rows)

    def for_table(row: Row) -> Row:
        cells = {"topic": row["topic"]}
        if largest:
            cells |= {"share": percent(row["share"]), "": bar(row["share"] / largest, 6)}
        if any(other["coherence"] is not None for other in rows):
            cells["NPMI"] = None if row["coherence"] is None else Figure(f"{row['coherence']:z.2f}")
        if any("found_in" in other for other in rows):
            cells["found"] = Figure(f"{row['found_in']}/{row['restarts']}") if row.get("found_in") is not None else None
        if any(other.get("drift") is not None for other in rows):
            cells["drift"] = None if row.get("drift") is None else Figure(f"{row['drift']:.2f}")
        if "top_source" in row:
            cells["chance"] = None if row["chance_coherence"] is None else Figure(f"{row['chance_coherence']:z.2f}")
            cells |= {"top source": row["top_source"], "its part": percent(row["top_source_share"])}
        words = ", ".join(word["word"] for word in row["words"])
        return cells | {"words": Excerpt.of(["", f"{row['label']}: " if row["label"] else "", words])}

    output.print([rows], for_table)
