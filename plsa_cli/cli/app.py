"""The group of commands, and the one place where errors become messages and exit codes."""

import importlib
import io
import os
import sys
from typing import Any, NoReturn

import click

from plsa_cli import __version__
from plsa_cli.api import NoDocumentsError, PlsaError, UsageError, near_names, set_listener
from plsa_cli.cli.notes import stderr
from plsa_cli.cli.options import manners

COMMANDS = (
    "vectorize",
    "fit",
    "topics",
    "perplexity",
    "generate",
    "infer",
    "select",
    "compare",
    "label",
    "documents",
    "trends",
    "report",
    "edit",
    "info",
)


class ClosedPipeError(Exception):
    """Carries a broken pipe past Click, which would exit with 1."""


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"plsa_cli.cli.commands.{cmd_name}"), cmd_name)
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if not ctx.resilient_parsing and args[0] not in COMMANDS and not args[0].startswith("-"):
            ctx.fail(f"there is no command {args[0]}.{near_names(args[0], COMMANDS)}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError as error:
            raise ClosedPipeError from error

    def main(self, *args: Any, **kwargs: Any) -> NoReturn:
        stderr.quiet = stderr.debug = False
        listener = set_listener(stderr)
        if isinstance(sys.stdout, io.TextIOWrapper) and isinstance(sys.stdout.buffer, io.RawIOBase):
            # Under PYTHONUNBUFFERED a write may stop short without an error, and output would be lost.
            sys.stdout = open(sys.stdout.fileno(), "w", closefd=False)  # noqa: SIM115
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Programs get UTF-8 and plain newlines under any locale.
            sys.stdout.reconfigure(
                encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace", newline="\n"
            )
        try:
            # On Windows, Click would expand a query such as "q*" into file names. Only a SOURCE is expanded.
            kwargs |= {"standalone_mode": False, "windows_expand_args": False}
            code: int | None = super().main(*args, **kwargs)
        except click.Abort:
            code = 130
        except ClosedPipeError:
            code = 141
        except click.exceptions.NoArgsIsHelpError as error:
            error.show()
            code = 2
        except Exception as error:
            if stderr.debug and not isinstance(error, click.UsageError):
                raise
            stderr.say(f"Error: {_message(error)}")
            code = (
                2
                if isinstance(error, click.UsageError | UsageError)
                else 3
                if isinstance(error, NoDocumentsError)
                else 1
            )
        finally:
            stderr.end_progress()
            set_listener(listener)
        _discard_unwritten()
        sys.exit(code or 0)


def _message(error: Exception) -> str:
    if isinstance(error, click.UsageError):
        return error.format_message() + (f" See `{error.ctx.command_path} --help`." if error.ctx else "")
    if isinstance(error, PlsaError):
        return error.for_shell
    if isinstance(error, OSError):
        return f"{error.filename or 'input or output failed'}: {error.strerror or error}."
    if isinstance(error, MemoryError):
        return "out of memory. Ask for fewer topics, or fewer words with --max-features."
    return f"a fault in plsa ({type(error).__name__}: {error}). Run again with --debug, and report what it prints."


def _discard_unwritten() -> None:
    """Python flushes both streams as it exits, and one that is full or closed would change the exit code."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="plsa")
@manners
def cli() -> None:
    """Find the topics in a collection of texts.

    \b
    Start with:  plsa fit FOLDER -k 10
    """
