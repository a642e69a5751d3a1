import sys

from rich.cells import cell_len

from plsa_cli.cli.output import Output
from plsa_cli.cli.table import table_text
from plsa_cli.cli.topic_list import print_topics
from plsa_cli.data.rows import Excerpt


def test_wide_characters_are_aligned_and_wrapped(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    rows = [{"id": "東京", "text": "A " + "映画" * 20}, {"id": "abcde", "text": "B"}]
    _, first, *rest, last = "".join(table_text([rows])).splitlines()
    assert cell_len(first.partition("A")[0]) == last.index("B")
    assert cell_len(first) in (39, 40)
    assert "".join([first, *rest]).count("映") == 20


def test_marks_survive_wrapping_and_obey_no_color(monkeypatch):
    monkeypatch.setenv("COLUMNS", "12")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    rows = [{"text": Excerpt.of(["\x1b plain and ", "bold", " too"])}]
    assert "".join(table_text([rows])).splitlines()[1:] == ["\\x1b plain", "and \x1b[1mbold\x1b[0m too"]
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in "".join(table_text([rows]))


def test_stability_and_drift_are_shown(capsys):
    row = {"topic": 0, "label": None, "share": 1.0, "coherence": None, "words": [{"word": "comet"}]}
    print_topics([row | {"found_in": 4, "restarts": 5, "drift": 0.25}], Output({"output_format": "table"}))
    assert capsys.readouterr().out.split()[-3:] == ["4/5", "0.25", "comet"]
