import click

from plsa_cli.cli import notes, options


@click.command(no_args_is_help=True)
@click.argument("first_path", metavar="MODEL")
@click.argument("second_path", metavar="MODEL")
@options.top_words_option
@options.format_option
@options.manners
def compare(first_path: str, second_path: str, top_words: int, output_format: str | None) -> None:
    """Match two models' topics, one to one.

    The models may differ in words and in number of topics. The distance is Hellinger's: 0 for the same topic, 1 for
    no word in common.
    """
    from plsa_cli.analysis.matching import best_matches, model_distances
    from plsa_cli.analysis.words import topic_rows
    from plsa_cli.cli.output import Record, print_records
    from plsa_cli.errors import check_one_standard_input, examples
    from plsa_cli.store.models import load_model

    check_one_standard_input(first_path, second_path)
    first, second = load_model(first_path), load_model(second_path)
    matches = best_matches(model_distances(first, second))
    words, match_words = (
        [[one["word"] for one in row["words"]] for row in topic_rows(m, top_words)] for m in (first, second)
    )
    records: list[Record] = [
        {
            "topic": topic,
            "label": first.labels[topic],
            "match": match if match >= 0 else None,
            "match_label": second.labels[match] if match >= 0 else None,
            "distance": distance if match >= 0 else None,
            "words": words[topic],
            "match_words": match_words[match] if match >= 0 else [],
        }
        for topic, (match, distance) in enumerate(zip(matches.topics.tolist(), matches.distances.tolist(), strict=True))
    ]

    def for_table(record: Record) -> Record:
        sides = (
            record["label"] or ", ".join(record["words"][:4]),
            record["match_label"] or ", ".join(record["match_words"][:4]),
        )
        return {key: record[key] for key in ("topic", "match", "distance")} | {"words": " → ".join(filter(None, sides))}

    print_records([records], output_format, for_table)
    notes.note(f"Mean distance: {matches.distances[matches.topics >= 0].mean():.3f}.")
    if unmatched := sorted(set(range(second.n_topics)) - set(matches.topics.tolist())):
        notes.note(f"Without a match in the second model: topic {examples(list(map(str, unmatched)), 20)}.")
