"""The page in headless Chromium. Every test also fails on a console error or a request."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.driver import ARTICLES, SAMPLE, plsa, records
from tests.planted import FOOD, SKY, write_table

HOSTILE = '</script><img src=x onerror="window.hit=1"><!--<script> $data &amp;'


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("there is no chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def show(browser):
    problems, pages = [], []

    def opened(*arguments, **options):
        plsa("report", *arguments, "-o", "report.html")
        address = Path("report.html").resolve().as_uri()
        page = browser.new_page(**options)
        pages.append(page)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda request: request.url.startswith(address) or problems.append(request.url))
        page.goto(address)
        return page

    yield opened
    for page in pages:
        page.close()
    assert problems == []


@pytest.fixture
def articles(model):
    return model, ARTICLES, "--metadata", SAMPLE / "articles.csv"


def open_topic(page):
    return int(page.inner_text("#topic-name .badge"))


def shown_words(page):
    return page.locator("#words bdi").all_inner_texts()


def test_the_list_the_map_and_the_trends_open_a_topic(show, articles):
    plsa("label", articles[0], "2=Second")
    page = show(*articles)
    page.click('#topics [data-topic="2"]')
    assert "Second" in page.inner_text("#topic-name")
    assert shown_words(page)[0] in [text.lower() for text in page.locator("#examples mark").all_text_contents()]
    page.click('#map [data-topic="4"]')
    page.reload()
    assert open_topic(page) == 4
    page.click("#columns >> text=/^theme$/")
    page.click("#trend tbody >> text=Second")
    assert open_topic(page) == 2
    page.click("#examples button")
    assert page.locator("blockquote:visible").count() == 8
    assert page.locator("#fit path.line").count() == 2


def test_the_slider_ranks_as_the_command_does(show, articles):
    page = show(*articles)
    firsts = []
    for weight in ("1", "0.2"):
        page.fill("#relevance", weight)
        row = records("topics", articles[0], "--rank", "relevance", "--weight", weight, "-n", 30)[open_topic(page)]
        firsts.append(shown_words(page))
        assert set(firsts[-1]) <= {word["word"] for word in row["words"]}
    assert firsts[0] != firsts[1]


def test_search_and_keyboard(show, articles):
    page = show(*articles)
    [match] = records("documents", articles[0], "--query", "telescope", "-n", 1)
    page.keyboard.press("/")
    page.keyboard.type("TELESC")
    assert "“telescope”" in page.inner_text("#found")
    radii = page.eval_on_selector_all("#map circle", "all => all.map(circle => +circle.getAttribute('r'))")
    assert np.argmax(radii) == match["topic"]
    page.keyboard.press("Enter")
    assert open_topic(page) == match["topic"]
    page.fill("#search", "zzz(")
    assert "is not among" in page.inner_text("#found")
    for key in ("Tab", "End", "ArrowUp"):
        page.keyboard.press(key)
    assert open_topic(page) == 4


def test_a_phone_in_the_dark(show, articles):
    page = show(*articles, viewport={"width": 340, "height": 700}, color_scheme="dark")
    page.fill("#search", "goal")
    page.click("#columns >> text=/^theme$/")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(19, 21, 24)"


def test_users_text_stays_text(show):
    np.savez("m.npz", topic_word=[[1, 1, 0], [0, 0, 1]], vocabulary=["comet", HOSTILE, "onion"])
    plsa("label", "m.npz", f"0={HOSTILE}")
    rows = [(HOSTILE, f"{SKY} {SKY} {HOSTILE}", HOSTILE), ("b", FOOD, "b")] * 2
    table = write_table([("id", "text", HOSTILE), *rows])
    page = show("m.npz", table, "--id-column", "id", "--text-column", "text", "--title", HOSTILE)
    page.click('#topics [data-topic="0"]')
    page.fill("#search", "<img")
    for place in ("h1", "#topic-name", "#words", "blockquote", "figcaption", "#columns", "thead", "#found"):
        assert HOSTILE in page.text_content(place), place
    assert page.evaluate("[window.hit, document.images.length, document.scripts.length]") == [None, 0, 2]


def test_one_topic_from_counts(show):
    plsa("fit", SAMPLE / "counts.mtx", "-k", 1, "-o", "m.npz")
    page = show("m.npz", SAMPLE / "counts.mtx")
    page.click("#next")
    assert "no passages" in page.inner_text("#examples")
    assert len(shown_words(page)) == 18


def test_identical_topics_without_documents(show):
    np.savez("m.npz", topic_word=np.ones((3, 2)), vocabulary=["comet", "onion"])
    page = show("m.npz")
    page.click('#map [data-topic="2"]')
    assert (open_topic(page), shown_words(page)) == (2, ["comet", "onion"])
    assert not any(word in page.inner_text("body") for word in ("NaN", "null", "undefined", "false"))


def test_the_topics_are_there_without_scripts(show, model):
    words = ", ".join(word["word"] for word in records("topics", model)[0]["words"])
    assert words in show(model, java_script_enabled=False).inner_text("body")
