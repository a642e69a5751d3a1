"""Topics' names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from plsa_cli.data.model import DOUBT_MARK, Model
from plsa_cli.runtime.errors import UsageError, examples, near_names
from plsa_cli.runtime.notes import notify

Assignments = Mapping[Any, str | None] | Sequence[tuple[int | str, str | None]]


def find_topics(name: str | int, labels: Sequence[str | None]) -> list[int]:
    """A topic by its number, or all the topics that have a label."""
    name = str(name).strip()
    if name.isdecimal() and len(name) < 10 and int(name) < len(labels):
        return [int(name)]
    wanted = name.casefold().removesuffix(DOUBT_MARK)
    found = [
        topic for topic, label in enumerate(labels) if label and label.casefold().removesuffix(DOUBT_MARK) == wanted
    ]
    if not found:
        near = near_names(name, filter(None, labels))
        raise UsageError(f"there is no topic {name!r}. Give a number from 0 to {len(labels) - 1}, or a label.{near}")
    return found


def relabelled(model: Model, assignments: Assignments) -> Model:
    """A label that is set, even to what it was, describes its topic as that is now."""
    changes: dict[int, str | None] = {}
    for name, text in assignments.items() if isinstance(assignments, Mapping) else assignments:
        new = str(text or "").strip() or None
        if new and any("\ud800" <= character <= "\udfff" for character in new):
            raise UsageError(f"the label for topic {name} is not valid text. Set the terminal's encoding to UTF-8.")
        for topic in find_topics(name, model.labels):
            if changes.setdefault(topic, new) != new:
                raise UsageError(f"topic {topic} is given two labels. Choose one.")
    labels = [changes.get(topic, old) for topic, old in enumerate(model.labels)]
    if shared := [label for label in dict.fromkeys(changes.values()) if label and labels.count(label) > 1]:
        notify(f"Several topics have the label {examples(shared)}. They stay apart until `plsa edit` merges them.")
    return replace(
        model,
        labels=labels,
        labelled_as={topic: row for topic, row in model.labelled_as.items() if topic not in changes},
        label_drift={topic: drift for topic, drift in model.label_drift.items() if topic not in changes},
    )
