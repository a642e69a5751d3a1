"""Options of the commands that fit models."""

import os

import click
from click.core import ParameterSource

from plsa_cli.cli import options, types
from plsa_cli.settings import METHODS, FitSettings, Resources

_FILE_OPTIONS = {"stop_words", "vocab", "metadata", "seed_words", "from_path"}
_NO_EFFECT_ON_THE_MODEL = {"output", "report", "resume", "top_words", "output_format", "threads", "memory", "cluster"}


def method_options(*more: options.Decorator, restarts: int = 1) -> options.Decorator:
    return options.bundle(
        "settings",
        FitSettings,
        *more,
        click.option("--method", type=click.Choice(METHODS), help="[default: plsa]"),
        click.option(
            "--alpha", type=types.CONCENTRATION, help="Pseudo-counts of each topic in a document.  [lda: learned]"
        ),
        click.option("--beta", type=types.CONCENTRATION, help="Pseudo-counts of each word in a topic.  [lda: learned]"),
        click.option("--max-iter", type=types.POSITIVE, metavar="N", help="[default: 300; em: 1000]"),
        click.option(
            "--tol",
            type=types.number(0, 1),
            help="Stop when an iteration adds less than this part of the gain so far.  [default: by method and size]",
        ),
        click.option(
            "--restarts",
            type=click.IntRange(1, 1000),
            metavar="N",
            default=restarts,
            help=f"Keep the best of N fits, and measure stability.  [default: {restarts}]",
        ),
        options.seed_option,
    )


_resources = options.bundle(
    "resources",
    Resources,
    options.threads_option,
    click.option("--cluster", metavar="ADDRESS|local", help="Run on a Dask scheduler, or on local Dask workers."),
)


resource_options = options.together(_resources, options.memory_option)


def was_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT


def typed_options() -> list[str]:
    """The options of this command that decide its model, as words for a shell. Files lose their folders."""
    context, words = click.get_current_context(), []
    for option in context.command.params:
        name = str(option.name)
        value = context.params.get(name)
        if (
            not isinstance(option, click.Option)
            or name in _NO_EFFECT_ON_THE_MODEL
            or value is None
            or not was_given(name)
        ):
            continue
        if option.is_flag:
            words.append((option.opts if value else option.secondary_opts)[0])
            continue
        for item in value if option.multiple else [value]:
            text = ",".join(item) if isinstance(item, tuple) else str(item)
            words += [option.opts[0], os.path.basename(text) if name in _FILE_OPTIONS else text or "none"]
    return words
