"""Options that several commands share. A bundle reaches the command as one settings value."""

import functools
from collections.abc import Callable
from dataclasses import fields
from typing import Any

import click

from plsa_cli.cli import notes, types
from plsa_cli.errors import UsageError
from plsa_cli.settings import INPUT_FORMATS, ReadOptions, TextOptions

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

FORMATS = ("table", "tsv", "csv", "json", "jsonl")


def together(*decorators: Decorator) -> Decorator:
    return lambda command: functools.reduce(lambda inner, decorate: decorate(inner), reversed(decorators), command)


def bundle(parameter: str, settings: type[Any], *options: Decorator) -> Decorator:
    """Collect the options that are named like the fields of `settings` into one argument."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def collected(**values: Any) -> Any:
            chosen = {field.name: values.pop(field.name, None) for field in fields(settings)}
            return command(**values, **{parameter: settings(**{k: v for k, v in chosen.items() if v is not None})})

        return together(*options)(collected)

    return decorate


def _flag(*names: str, help: str) -> Decorator:
    def remember(_: click.Context, option: click.Parameter, value: bool) -> None:
        if value:
            notes.set_flag(str(option.name))

    return click.option(*names, is_flag=True, expose_value=False, is_eager=True, callback=remember, help=help)


def _lines_as_format(command: Command) -> Command:
    @functools.wraps(command)
    def resolved(lines: bool, input_format: str | None, **values: Any) -> Any:
        if lines and input_format not in (None, "lines"):
            raise UsageError(f"--lines and --input-format {input_format} contradict each other.")
        return command(input_format="lines" if lines else input_format, **values)

    return click.option("--lines", is_flag=True, help="Each line is a document.")(resolved)


def _text_options(hidden: bool) -> Decorator:
    option = functools.partial(click.option, hidden=hidden)
    return bundle(
        "text",
        TextOptions,
        option("--language", "languages", type=types.LANGUAGES, help="Such as de, or de,en.  [default: from the text]"),
        option("--stop-words", metavar="FILE|none", help="Words to drop, in place of the language's list."),
        option("--min-df", type=types.FREQUENCY, help="Drop words in fewer documents.  [default: 1 to 5, by size]"),
        option(
            "--max-df", type=types.UPPER_FREQUENCY, help="Drop words in more documents.  [default: 50%, if few are]"
        ),
        option("--max-features", type=types.POSITIVE, metavar="N", help="Keep only the N commonest words."),
        option("--min-length", type=types.POSITIVE, metavar="N", help="Drop shorter words.  [default: 2]"),
        option("--keep-numbers", is_flag=True, help="Count numbers as words."),
        option("--stem", is_flag=True, help="Count a word's forms together, under the commonest."),
        option("--phrases", is_flag=True, help='Count pairs such as "social security" as one word.'),
        option("--strip", type=types.STRIP, help="From mail: headers,quotes,footers or none.  [default: headers]"),
        click.option(
            "--chunk-words", type=click.IntRange(0, 10**9), metavar="N", help="Cut texts into passages of N words."
        ),
    )


manners = together(
    _flag("-q", "--quiet", help="Print no notes or progress."),
    _flag("--debug", help="Show a traceback on error."),
)
read_options = together(
    _lines_as_format,
    bundle(
        "read",
        ReadOptions,
        click.option(
            "--input-format", type=click.Choice(INPUT_FORMATS), metavar="FORMAT", help=", ".join(INPUT_FORMATS) + "."
        ),
        click.option("--encoding", type=types.ENCODING, help="Such as utf-8 or cp1252.  [default: detected]"),
        click.option(
            "--text-column", "text_columns", multiple=True, metavar="COLUMN", help="A name or number; repeatable."
        ),
        click.option("--id-column", metavar="COLUMN", help="A name or number.  [default: row numbers]"),
        click.option("--header/--no-header", default=None, help="Whether a table's first row names its columns."),
        click.option("--delimiter", type=types.DELIMITER, help="Between a table's cells.  [default: detected]"),
        click.option("--quote", type=types.QUOTE, help="Around a table's cells.  [default: detected]"),
        click.option("--metadata", metavar="FILE", help="A table to join to the documents by id."),
        click.option("--vocab", metavar="FILE|none", help="A matrix's words, one a line.  [default: found beside it]"),
        click.option("--transpose", is_flag=True, help="The matrix is words x documents."),
        click.option("--index-base", type=click.IntRange(0, 1), help="The number of the first word in SVMlight."),
    ),
)
text_options = _text_options(hidden=False)
# A model applies its own analysis. The options are still accepted, so that a script can pass one set to every command.
model_text_options = _text_options(hidden=True)

sources_argument = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
model_argument = click.argument("model_path", metavar="MODEL")
format_option = click.option(
    "--format", "output_format", type=click.Choice(FORMATS), help="[default: table on a terminal, tsv in a pipe]"
)
threads_option = click.option(
    "--threads", type=click.IntRange(1, 1024), metavar="N", help="[default: all usable cores]"
)
memory_option = click.option(
    "--memory", type=types.BYTES, help="Stay within this, such as 2G.  [default: 3/4 of what is free]"
)
seed_option = click.option(
    "--seed", type=click.IntRange(0), metavar="N", default=0, help="For random choices.  [default: 0]"
)
top_words_option = click.option(
    "-n",
    "--top-words",
    type=types.POSITIVE,
    metavar="N",
    default=10,
    help="Words to show for each topic.  [default: 10]",
)
