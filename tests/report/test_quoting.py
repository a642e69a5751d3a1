import numpy as np
import pytest

from plsa_cli.results.marking import whole_words_marked
from tests.planted import SKY, write_model, write_table
from tests.report.pages import report


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("教室で知り|合|った人", "教室で|知り合った|人"),
        ("|スマート|フォンを選ぶ", "|スマートフォン|を選ぶ"),
        ("|スマート||フォン|を選ぶ", "|スマートフォン|を選ぶ"),
        ("男性に|誘|われたら、", "男性に|誘われたら|、"),
        ("認識が|間違|っています", "認識が|間違って|います"),
        ("|若い|お母さん", "|若い|お母さん"),
        ("に|大|歓声", "に|大歓声|"),
        ("|家|に帰る", "|家|に帰る"),
        ("|結婚|している", "|結婚|している"),
        ("我们|家|有三口人", "我们|家|有三口人"),
    ],
)
def test_whole_japanese_words_are_marked(marked, expected):
    assert "|".join(whole_words_marked(marked.split("|"))) == expected


def test_a_report_marks_whole_words():
    np.savez("m.npz", topic_word=np.eye(2), vocabulary=["合", "料理"])
    values = report("m.npz", write_table([["text"], ["教室で知り合った。"], ["料理が好きです。"]]))
    assert values["topics"][0]["examples"][0]["parts"] == ["教室で", "知り合った", "。"]


def test_entities_are_read_as_their_characters():
    text = "comet &amp; orbit &amp;lt;3 it #39;s at ?a=1&copy=2"
    topic = report(write_model(), write_table([["text"], [text]]))["topics"][0]
    assert (
        "".join(topic["examples"][0]["parts"])
        == topic["quotations"][0]["text"]
        == "comet & orbit <3 it's at ?a=1&copy=2"
    )


def test_a_quotation_is_prose():
    prose = "The comet left its orbit and passed the planet before the rocket was ready."
    table = write_table([["text"], [f"{SKY} |12.5|=[0x3f]; " * 3], [prose]])
    topic = report(write_model(), table)["topics"][0]
    assert topic["quotations"][0] == {"text": prose, "example": 1}


def test_a_title_does_not_run_into_the_text():
    topic = report(write_model(), write_table([["text"], ["A new comet\n\nIts orbit is long."]]))["topics"][0]
    assert topic["quotations"][0]["text"] == "A new comet — Its orbit is long."
