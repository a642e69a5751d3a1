"""Words that the first rules cut or joined wrongly."""

import random
import sys
from pathlib import Path

import pytest

import plsa_cli
from benchmarks.format_samples import write_pdf
from plsa_cli.api.calls import Call
from plsa_cli.text import korean
from tests.driver import ROOT, records
from tests.matrices import dense_of
from tests.sources.saved import from_lines, refusal, vectorize, write
from tests.text.test_words import words


def bags(texts, **options):
    """Each text's words, which must be those that a model fitted to the texts later finds in it alone."""
    corpus = plsa_cli.vectorize(texts, min_df=1, max_df="100%", **options)
    model, counts = plsa_cli.fit(corpus, 1, max_iter=1), corpus.counts.toarray()
    with Call({}) as call:
        batches = [batch for text in texts for batch in call.batches(call.reader([text]), model.data)]
    later = [row for batch in batches for row in dense_of(batch.counts)]
    assert [row.tolist() for row in later] == counts.tolist()
    return [" ".join(word for word, count in zip(corpus.vocabulary, row, strict=True) if count) for row in counts]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C++, C# and .NET; (ASP.NET) c++17 F# Node.js", ".net asp.net c# c++ c++ f# node.js"),
        ("café .net “net” <b>net</b> example.net one+two C#'s", ".net c# café example net net"),
        ("deep_learning #public_transport _slanted_ ____", "deep_learning public_transport slanted"),
        ("RT @ann_b: .@Zoë tram @ noon", "noon tram"),
        ("tram http… http:/… https://… htt... https: night… HTTP", "http night tram"),
    ],
)
def test_marks_in_words(text, expected):
    assert words(text) == sorted(expected.split())


def test_handles_can_be_kept():
    assert words("@ann_b tram", "--strip", "headers") == ["ann_b", "tram"]


@pytest.mark.parametrize("options", [{}, {"chunk_words": 2}, {"stem": True, "phrases": True}])
def test_a_word_broken_at_a_line_end_is_spelt_as_elsewhere(options):
    texts = ["har-\nbour long-\r\n  term's", "co-\noperate", "lan¬\ntern sea\u2063wall", "sea-\nsalt", "gar-\nden"]
    texts += ["long-term", "cooperate cooperate", "co-operate", "sea-wall", "sea salt", "pre-\nand covid-\n19"]
    found = bags(texts, **options)
    assert found[:5] == ["harbour long-term", "cooperate", "lantern sea-wall", "sea-salt", "garden"]
    assert " ".join(found[10:]) in ("covid-19 pre", "pre covid-19")


def test_a_model_of_version_1_cuts_as_it_did():
    text = write("a.txt", "cat_cat @cat cat-\ncat")
    assert records("infer", ROOT / "tests/store/version_1/model.npz", text)[0]["tokens"] == 5


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("tr", ["ışık", "IŞIK", "Işık"]),
        ("tr", ["istanbul", "İstanbul", "Istanbul"]),
        ("ro", ["știință", "ştiinţă şi"]),
        ("ru", ["ёлка", "елка"]),
        ("fa", ["کتابی", "كتابي"]),
        ("ar", ["إسلام", "اسلام", "إِسْلَام"]),
        ("fr", ["cœur", "coeur"]),
    ],
)
def test_two_spellings_are_one_word(language, texts):
    assert set(bags([texts[0], *texts], language=language)) == {texts[0]}


def test_turkish_keeps_its_two_letters_apart():
    assert bags(["SINIR", "SİNİR"], language="tr") == ["sınır", "sinir"]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("Romanian", "Câinele și pisica sunt în grădină pentru că", "câinele grădină pisica"),
        ("Lithuanian", "Aš einu iš namų į mišką už upės ir", "einu mišką namų upės"),
        ("Ukrainian", "Кіт не спить на столі за вікном, бо він і", "вікном кіт спить столі"),
        ("Urdu", "شہر میں سے بازار کا راستہ ہے", "بازار راستہ شہر"),
        ("Serbian", "Пас је у башти и на трави са мачком", "башти мачком пас трави"),
        ("Tamil", "இந்த நாய் மற்றும் ஒரு பூனை", "நாய் பூனை"),
        ("Nepali", "यो कुकुर र बिरालो पनि छन्", "कुकुर बिरालो"),
        ("Yiddish", "דער הונט און די קאַץ", "הונט קאַץ"),
    ],
)
def test_more_stop_lists(language, text, expected):
    saved = from_lines([text], *(["--stem"] if language in ("Serbian", "Tamil", "Nepali", "Yiddish") else []))
    assert (saved.bags, f"Stop words: {language}." in saved.notes) == ([expected], True)


def test_korean_particles_come_off():
    assert bags(["도서관에서 책을 읽었다", "도서관은 책이 있다"]) == ["도서관 읽다 책", "도서관 책"]


def test_korean_names_its_extra(monkeypatch):
    korean._analyser.cache_clear()
    monkeypatch.setitem(sys.modules, "kiwipiepy", None)
    assert 'pip install "kiwipiepy"' in refusal("-", stdin="도서관에서 책을 읽었다")


def test_pieces_that_stand_together_are_one_word():
    choose = random.Random(0).choice
    starts, ends = "我喜欢 朋友推荐 今天 联系".split(), "的服务 很好 价格 和手机".split()
    texts = [f"{choose(starts)}{name}{choose(ends)}" for name in ["京东", "蒙牛", "客服", "スマートフォン"] * 6]
    found = set(" ".join(bags([*texts, "在京东"])).split())
    assert found - {*"喜欢 朋友 推荐 今天 联系 服务 很好 价格 手机 好".split()} == {
        "京东",
        "蒙牛",
        "客服",
        "スマートフォン",
    }


def test_a_hyphen_in_a_pdf_is_spelt_as_elsewhere():
    write_pdf(Path("a.pdf"), f"{'the ' * 21}well- known {'the ' * 20}har- bour well-known")
    assert vectorize("a.pdf").bags == ["harbour well-known well-known"]
