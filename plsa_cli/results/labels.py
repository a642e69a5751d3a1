"""Topics' names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from plsa_cli.data.model import DOUBT_MARK, Model
from plsa_cli.runtime.errors import UsageError

Assignments = Mapping[Any, str | None] | Sequence[tuple[int | str, str | None]]


def find_topic(name: str | int, labels: Sequence[str | None]) -> int:
    """A topic as the user names it: by number or by label."""
    name = str(name).strip()
    if name.isdecimal() and len(name) < 10 and int(name) < len(labels):
        return int(name)
    found = [
        topic
        for topic, label in enumerate(labels)
        if label and name.casefold() in (label.casefold(), label.casefold() + DOUBT_MARK)
    ]
    if len(found) > 1:
        raise UsageError(f"topics {' and '.join(map(str, found))} share the label {name}. Give a number.")
    if not found:
        raise UsageError(f"there is no topic {name!r}. Give a number from 0 to {len(labels) - 1}, or a label.")
    return found[0]


def relabelled(model: Model, assignments: Assignments) -> Model:
    """A label that is set, even to what it was, describes its topic as that is now."""
    changes: dict[int, str | None] = {}
    for name, text in assignments.items() if isinstance(assignments, Mapping) else assignments:
        topic, new = find_topic(name, model.labels), str(text or "").strip() or None
        if new and any("\ud800" <= character <= "\udfff" for character in new):
            raise UsageError(f"the label for topic {name} is not valid text. Set the terminal's encoding to UTF-8.")
        if changes.setdefault(topic, new) != new:
            raise UsageError(f"topic {topic} is given two labels. Choose one.")
    return replace(
        model,
        labels=[changes.get(topic, old) for topic, old in enumerate(model.labels)],
        labelled_as={topic: row for topic, row in model.labelled_as.items() if topic not in changes},
        label_drift={topic: drift for topic, drift in model.label_drift.items() if topic not in changes},
    )
