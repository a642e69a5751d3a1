"""The list of topics, which `fit` and `topics` both print."""

from plsa_cli.cli.output import Record, chosen_format, print_records


def print_topics(rows: list[Record], output_format: str | None) -> None:
    if chosen_format(output_format) != "table":
        print_records([rows], output_format)
        return
    from plsa_cli.cli.table import Figure, bar, percent

    largest = max(row["share"] or 0 for row in rows)

    def for_table(row: Record) -> Record:
        cells = {"topic": row["topic"]}
        if largest:
            cells |= {"share": percent(row["share"]), "": bar(row["share"] / largest, 6)}
        if row["coherence"] is not None:
            cells["NPMI"] = Figure(f"{row['coherence']:.2f}")
        words = ", ".join(word["word"] for word in row["words"])
        return cells | {"words": f"{row['label']}: {words}" if row["label"] else words}

    print_records([rows], "table", for_table)
