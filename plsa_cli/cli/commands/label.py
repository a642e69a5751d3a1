import click

from plsa_cli.cli import notes, options
from plsa_cli.cli.topic_names import find_topic
from plsa_cli.errors import UsageError, plural


@click.command(no_args_is_help=True)
@options.model_argument
@click.argument("assignments", metavar="TOPIC=LABEL...", nargs=-1, required=True)
@options.format_option
@options.manners
def label(model_path: str, assignments: tuple[str, ...], output_format: str | None) -> None:
    """Name topics. The names appear in every output.

    \b
    plsa label model.npz 3="Space flight" 7=Hockey
    plsa label model.npz 3=                          removes a name

    MODEL is rewritten in place, and so is its summary.
    """
    from dataclasses import replace

    from plsa_cli.analysis.words import topic_rows
    from plsa_cli.cli.topic_list import print_topics
    from plsa_cli.store.atomic import Writer, check_writable, is_stream, side_file, write_files
    from plsa_cli.store.labels import summary_words, write_relabelled
    from plsa_cli.store.models import load_model, write_summary

    if is_stream(model_path):
        raise UsageError("a model is labelled in place, so it must be a file. Save it first.")
    summary = side_file(model_path, ".summary.json")
    n_words = summary_words(summary)
    model = load_model(model_path, training=n_words > 0)
    changes = _changes(assignments, model.labels)
    model = replace(model, labels=[changes.get(topic, old) for topic, old in enumerate(model.labels)])

    writers: dict[str, Writer] = {model_path: lambda stream: write_relabelled(stream, model_path, model.labels)}
    if n_words and model.settings:
        writers[summary] = lambda stream: write_summary(stream, model, topic_rows(model, n_words))
    check_writable(writers, lambda path: False)
    write_files(writers)
    print_topics(topic_rows(model, 10), output_format)
    notes.note(f"Wrote {' and '.join(writers)}, with labels for {plural(sum(map(bool, model.labels)), 'topic')}.")


def _changes(assignments: tuple[str, ...], labels: list[str | None]) -> dict[int, str | None]:
    changes: dict[int, str | None] = {}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise UsageError(f'{assignment}: expected TOPIC=LABEL. Quote a label that has spaces: 3="Space flight".')
        if any("\ud800" <= character <= "\udfff" for character in text):
            raise UsageError(f"the label for topic {name} is not valid text. Set the terminal's encoding to UTF-8.")
        topic, new = find_topic(name, labels), text.strip() or None
        if changes.setdefault(topic, new) != new:
            raise UsageError(f"topic {topic} is given two labels. Choose one.")
    return changes
