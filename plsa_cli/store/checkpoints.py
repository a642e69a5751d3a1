"""An interrupted fit. Unlike a model, it is read only by the release that wrote it."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from itertools import count, takewhile
from typing import Any, BinaryIO

from plsa_cli.counts import Array
from plsa_cli.em.loop import Stage, State
from plsa_cli.em.weights import Trail
from plsa_cli.model import Model
from plsa_cli.store.archive import Archive, record_array, write_members
from plsa_cli.store.models import model_members, read_model

_PLAIN_FIELDS = "word_prior", "iteration", "stage_start", "run_up", "history", "converged", "trials"


@dataclass(eq=False)
class Restarts:
    """The restarts that have ended."""

    topic_words: list[Array] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)  # higher is better
    best: Model | None = None


def write_checkpoint(
    stream: BinaryIO, identity: dict[str, Any], restarts: Restarts, state: State, trails: Iterable[Trail]
) -> None:
    def members() -> Iterator[tuple[str, Any]]:
        plain = {name: getattr(state, name) for name in _PLAIN_FIELDS}
        yield "checkpoint", record_array(identity)
        yield "state", record_array({"plain": plain, "stage": asdict(state.stage), "scores": restarts.scores})
        yield from {"topic_tokens": state.topic_tokens, "doc_prior": state.doc_prior}.items()
        yield from zip(("words/counts", "words/previous"), state.words, strict=True)
        for number, trail in enumerate(trails):
            yield from zip((f"{number}/counts", f"{number}/previous"), trail, strict=True)
        yield from ((f"restart/{number}", topic_word) for number, topic_word in enumerate(restarts.topic_words))
        if restarts.best is not None:
            yield from ((f"best/{name}", value) for name, value in model_members(restarts.best).items())

    write_members(stream, members())


def read_identity(archive: Archive) -> dict[str, Any]:
    return archive.record("checkpoint")


def read_progress(archive: Archive, n_words: int, n_topics: int, room: float) -> tuple[Restarts, State]:
    record = archive.record("state")
    state = State(
        _trail(archive, "words", n_words, n_topics),
        archive.amounts("topic_tokens", (n_topics,)),
        Stage(**record["stage"]),
        archive.amounts("doc_prior", (n_topics,)) if "doc_prior" in archive else None,
        **record["plain"],
    )
    names = takewhile(archive.__contains__, (f"restart/{number}" for number in count()))
    topic_words = [archive.amounts(name, (n_topics, n_words)) for name in names]
    best = read_model(archive.within("best/"), training=True, room=room) if record["scores"] else None
    return Restarts(topic_words, record["scores"], best), state


def read_trails(archive: Archive, n_topics: int) -> Iterator[Trail]:
    for number in takewhile(lambda number: f"{number}/counts" in archive, count()):
        yield _trail(archive, str(number), None, n_topics)


def _trail(archive: Archive, name: str, n_rows: int | None, n_topics: int) -> Trail:
    return Trail(*(archive.amounts(f"{name}/{half}", (n_rows, n_topics)) for half in Trail._fields))
