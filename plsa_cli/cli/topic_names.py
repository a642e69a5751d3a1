"""Topics as the user names them: by number or by label."""

from collections.abc import Sequence

from plsa_cli.errors import UsageError


def find_topic(name: str, labels: Sequence[str | None]) -> int:
    name = name.strip()
    if name.isdecimal() and len(name) < 10 and int(name) < len(labels):
        return int(name)
    found = [topic for topic, label in enumerate(labels) if label and label.casefold() == name.casefold()]
    if len(found) > 1:
        raise UsageError(f"topics {' and '.join(map(str, found))} share the label {name}. Give a number.")
    if not found:
        raise UsageError(f"there is no topic {name!r}. Give a number from 0 to {len(labels) - 1}, or a label.")
    return found[0]
