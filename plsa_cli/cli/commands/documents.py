import click

from plsa_cli.cli import options, types
from plsa_cli.errors import PlsaError, UsageError
from plsa_cli.settings import ReadOptions, TextOptions


@click.command(no_args_is_help=True)
@options.model_argument
@click.argument("sources", metavar="[SOURCE...]", nargs=-1)
@click.option("--topic", metavar="TOPIC", help="The most typical of a topic, given by number or label.")
@click.option("--like", metavar="ID", help="Those with the mixture most like this document's.")
@click.option("--query", metavar="TEXT", help="The best matches for some words.")
@click.option("-n", "--top", type=types.POSITIVE, metavar="N", default=10, help="Documents to show.  [default: 10]")
@options.format_option
@options.threads_option
@options.read_options
@options.model_text_options
@options.manners
def documents(
    model_path: str,
    sources: tuple[str, ...],
    topic: str | None,
    like: str | None,
    query: str | None,
    top: int,
    output_format: str | None,
    threads: int | None,
    read: ReadOptions,
    text: TextOptions,
) -> None:
    """Find documents by topic, by example or by words.

    Without SOURCE, the documents are those that the model was fitted on. With it, each comes with the passage
    that carries the match.
    """
    from plsa_cli.cli import document_list
    from plsa_cli.cli.topic_names import find_topic

    if [topic, like, query].count(None) != 2:
        raise UsageError("choose one of --topic, --like and --query.")
    if sources:
        from plsa_cli.cli import inputs

        run = inputs.workers(threads)
        model, reader, batches = inputs.open_model(model_path, sources, read, text, run, training=True)
    else:
        from plsa_cli.store.models import load_model

        model = load_model(model_path, training=True)

    if topic is not None:
        search = document_list.by_topic(model, find_topic(topic, model.labels))
    else:
        search = document_list.by_example(like) if like is not None else document_list.by_query(model, query or "")

    if sources:
        from plsa_cli.reading.collection import collect

        collection = collect(model, reader, batches, run)
        matches = search(collection.mixtures, collection.counts, top)
        passages = document_list.passages_of(model, matches, collection.texts, run)
        document_list.print_matches(model, collection.mixtures, matches, passages, output_format)
    elif model.training is None:
        raise PlsaError(f"{model_path}: the model holds no documents. Name a SOURCE to search.")
    else:
        document_list.print_matches(model, model.training, search(model.training, None, top), None, output_format)
