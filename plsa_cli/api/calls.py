"""What every call shares: its checked options, its memory budget, its threads and its sources."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from plsa_cli.data.corpus import Batch, Corpus, Layout
from plsa_cli.data.model import Model
from plsa_cli.data.options import Options
from plsa_cli.data.read_options import ReadOptions
from plsa_cli.data.settings import Resources
from plsa_cli.data.text_options import TextOptions, Tokenisation
from plsa_cli.runtime.errors import UsageError, flag, near_names
from plsa_cli.runtime.memory import memory_limit

if TYPE_CHECKING:
    from plsa_cli.runtime.threads import Map
    from plsa_cli.sources.reader import Reader

FilePath = str | os.PathLike[str]

# What other tools call our options, to offer the right one.
_OTHER_TOOLS = {"k": "n_topics", "n_components": "n_topics", "random_state": "seed", "n_jobs": "threads"}


class Call(ExitStack):
    """A context that lasts as long as one call. Threads and readers are imported only if it uses them."""

    def __init__(self, options: Mapping[str, Any], *more_groups: type[Options]) -> None:
        super().__init__()
        groups: list[type[Options]] = [ReadOptions, TextOptions, Resources, *more_groups]
        known = [name for group in groups for name in group.described()]
        for name in options:
            if name not in known:
                raise UsageError(f"there is no option {name}.{near_names(_OTHER_TOOLS.get(name, name), known)}")
        self.given = {name: value for name, value in options.items() if value is not None}
        self.read, self.text = ReadOptions.among(options), TextOptions.among(options)
        self.resources = Resources.among(options)

    def __enter__(self) -> Self:
        self.enter_context(memory_limit(self.resources.memory))
        return self

    @cached_property
    def cores(self) -> int:
        from plsa_cli.runtime.threads import usable_cores

        return self.resources.threads or usable_cores()

    @cached_property
    def run(self) -> "Map":
        from plsa_cli.runtime.threads import thread_map

        return self.enter_context(thread_map(self.cores))

    def reader(self, source: Any, model: Model | None = None, other_inputs: Sequence[str] = ()) -> "Reader":
        """With a `model`, a table that has the columns of its training text is read the same way."""
        from plsa_cli.api.corpora import CountedCorpus
        from plsa_cli.sources.objects import as_sources
        from plsa_cli.sources.reader import Reader

        sources = as_sources(source.data if isinstance(source, CountedCorpus) else source)
        earlier = (model and model.tokenisation) or Tokenisation()
        lists = self.text.stop_words, self.text.drop_words, self.text.keep_words
        word_files = [path for named in lists if named for path in named.files]
        layout = Layout(earlier.text_columns, earlier.id_column)
        width = len(model.vocabulary) if model else 0
        return Reader(sources, self.read, layout, [*word_files, *other_inputs], width, self.cores)

    def batches(self, reader: "Reader", model: Model, roll_up: bool = False) -> Iterator[Batch]:
        """The reader's documents, counted in the model's vocabulary."""
        from plsa_cli.text.batches import count_batches
        from plsa_cli.text.settling import check_against_model

        check_against_model(self.text, model)
        return count_batches(reader.pieces(), model, self.text.chunk_words, self.run, roll_up)

    def corpus(self, reader: "Reader", model: Model, keep_texts: bool) -> Corpus:
        from plsa_cli.text.assembly import corpus_of_batches

        return corpus_of_batches(self.batches(reader, model), model, keep_texts)

    def refuse_source_options(self) -> None:
        """For a call that was given no source."""
        if unused := [name for name in self.given if name not in Resources.described()]:
            raise UsageError(f"{flag(unused[0])} says how to read a SOURCE, and none is given.")
