"""Options that several commands share.

Click only finds the values. They reach the library as typed, under their keywords, and the library checks them.
"""

import functools
import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from plsa_cli import api
from plsa_cli.cli.notes import stderr

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

FORMATS = ("table", "tsv", "csv", "json", "jsonl")


class Command(click.Command):
    """Its function gets only the options that were given, so that the library's defaults are the only ones."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            for parameter, times in Counter(self.make_parser(ctx).parse_args(list(args))[2]).items():
                is_switch = getattr(parameter, "is_flag", False) and not parameter.secondary_opts
                if times > 1 and not parameter.multiple and not is_switch:
                    raise click.UsageError(f"{parameter.opts[-1]} is given {times} times, and takes one value.", ctx)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        ctx.params = {
            name: value
            for name, value in ctx.params.items()
            # Click 8.2 counts an absent list of arguments as typed.
            if value is not None and ctx.get_parameter_source(name) is not ParameterSource.DEFAULT
        }
        return super().invoke(ctx)


@dataclass(frozen=True)
class TypedPath(os.PathLike[str]):
    """Unlike `pathlib.Path`, it stays as it was typed, so `./-` is not standard input."""

    path: str

    def __fspath__(self) -> str:
        return self.path


def command(function: Callable[..., Any]) -> click.Command:
    """A command that has the options of every command, and shows its help if it needs arguments and gets none."""
    made = click.command(cls=Command)(function)
    made.no_args_is_help = any(parameter.required for parameter in made.params)
    manners(made)
    return made


def together(*decorators: Decorator) -> Decorator:
    return lambda function: functools.reduce(lambda inner, decorate: decorate(inner), reversed(decorators), function)


def value(*names: str, metavar: str = "", choices: Sequence[str] = (), **more: Any) -> Decorator:
    """An option whose value the shell can complete: as one of `choices`, or as a path if `metavar` is a file's."""

    def complete(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
        if metavar.startswith(("FILE", "MODEL")):
            return [CompletionItem(typed, type="file")]
        return [CompletionItem(choice) for choice in choices if choice.startswith(typed)]

    return click.option(*names, metavar=metavar or "|".join(choices), shell_complete=complete, **more)


def group(options: type[api.Options], without: Sequence[str] = (), shown: Sequence[str] | None = None) -> Decorator:
    """An option for each field of one of the library's groups."""
    decorators = []
    for name, described in options.described().items():
        flag = "--" + name.replace("_", "-")
        flags = ["-k", "--topics"] if name == "n_topics" else [flag]
        more: dict[str, Any] = {"help": described.help, "hidden": shown is not None and name not in shown}
        if name in without:
            continue
        if described.metavar is not None:
            decorators.append(
                value(
                    *flags,
                    name,
                    metavar=described.metavar,
                    choices=described.choices,
                    multiple=described.repeats,
                    **more,
                )
            )
        elif getattr(options, name) is None:
            decorators.append(click.option(f"{flag}/--no-{flag[2:]}", default=None, **more))
        else:
            decorators.append(click.option(flag, is_flag=True, **more))
    return together(*decorators)


def path_argument(name: str, metavar: str, **more: Any) -> Decorator:
    return click.argument(name, metavar=metavar, type=click.Path(readable=False), **more)


def sources(required: bool = True) -> Decorator:
    def as_paths(_: click.Context, __: click.Parameter, paths: Sequence[str]) -> list[TypedPath] | None:
        if sys.platform == "win32":  # whose shells leave patterns to the program
            import glob

            paths = [found for path in paths for found in sorted(glob.glob(path)) or [path]]
        return list(map(TypedPath, paths)) or None

    return path_argument(
        "source", "SOURCE..." if required else "[SOURCE...]", nargs=-1, required=required, callback=as_paths
    )


def open_model(path: str, keywords: dict[str, Any], documents: bool = False) -> "api.TopicModel":
    """The MODEL of a command, within the `--memory` among its `keywords`."""
    api.check_one_standard_input(path, *map(os.fspath, keywords.get("source") or ()))
    return api.load(path, documents=documents, memory=keywords.get("memory"))


def _manner(*names: str, help: str) -> Decorator:
    def remember(_: click.Context, option: click.Parameter, is_set: bool) -> None:
        if is_set:
            setattr(stderr, str(option.name), True)

    return click.option(*names, is_flag=True, expose_value=False, is_eager=True, callback=remember, help=help)


manners = together(
    _manner("--debug", help="Show a traceback on error."), _manner("-q", "--quiet", help="Print no notes or progress.")
)
model_argument = path_argument("model_path", "MODEL")
output_format = click.option(
    "--format", "output_format", type=click.Choice(FORMATS), help="[default: table on a terminal, tsv in a pipe]"
)
row_output = together(
    output_format,
    value(
        "-o", "--output", metavar="FILE", help="Write the rows to a .csv, .tsv, .json, .jsonl, .xlsx or .parquet file."
    ),
)
cluster_by = value(
    "--cluster-by",
    metavar="COLUMN|none",
    help="The independent unit, such as the speaker.  [default: a chunk's parent]",
)
top_words = value("-n", "--top-words", metavar="N", help="Words to show for each topic.  [default: 10]")
seed = value("--seed", metavar="N", help="For random choices.  [default: 0]")
cluster = value("--cluster", metavar="ADDRESS|local", help="Run on a Dask scheduler, or on local Dask workers.")
dates = together(
    value(
        "--period",
        choices=api.PERIODS,
        help="How to bin dates; none takes them as categories.  [default: by their span]",
    ),
    click.option("--day-first/--month-first", default=None, help="Read 01/02/2025 as 1 February, or as January 2."),
)
for_new_corpus = together(group(api.Resources), group(api.ReadOptions), group(api.TextOptions))
# A model knows how text becomes words. Those options are still taken, so a script can pass one set to all.
for_model_source = together(group(api.Resources), group(api.ReadOptions), group(api.TextOptions, shown=["chunk_words"]))
