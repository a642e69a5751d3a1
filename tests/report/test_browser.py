"""The page as a reader uses it."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from tests.driver import SAMPLE, plsa, records
from tests.planted import FOOD, SKY, write_model, write_table
from tests.report.pages import GROUPS, write_many_topics

HOSTILE = '</script><img src=x onerror="window.hit=1"><!--<script> $data & &copy=1'
FORMULA = '=HYPERLINK("x")\x01'
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}

# For printing, touch, themes and downloads, and for what no browser could do differently.
in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


def open_topic(page):
    return int(page.inner_text("#topic-name .badge"))


def shown_words(page):
    return page.locator("#words > button bdi").all_inner_texts()


def found_topics(page, query):
    page.fill("#search", query)
    return page.eval_on_selector_all("#found .uses a", "all => all.map(link => +link.dataset.topic)")


def focus_is_in_sight(page):
    return page.evaluate(
        """() => {
            const { left, top, bottom } = document.activeElement.getBoundingClientRect();
            const seen = [top + 3, bottom - 3].map((y) => document.elementFromPoint(left + 20, y));
            return seen.every((element) => document.activeElement.contains(element));
        }"""
    )


def go_back(page, place):
    page.evaluate("history.back()")
    page.wait_for_selector(place)


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return Path(download.value.path()).read_text("utf-8-sig")


def printed(page, paper="Letter", landscape=False):
    """The text of each page, without spaces, since lines break anywhere."""
    pdfium = pytest.importorskip("pypdfium2")
    document = pdfium.PdfDocument(page.pdf(format=paper, landscape=landscape))
    return ["".join(sheet.get_textpage().get_text_bounded().split()) for sheet in document]


def test_the_overview_leads_to_topics_the_map_and_the_trends(show, articles):
    plsa("label", articles[0], "2=Second")
    page = show(*articles)
    summary = page.locator(".summary", has_text="Second")
    assert f"{records('topics', articles[0])[2]['share']:.1%} of the text" in summary.inner_text()
    assert summary.locator("blockquote:visible").count() == summary.locator(".line").count() == 1
    assert not any(word in page.inner_text("body") for word in ("λ", "NPMI", "erplexity"))
    summary.get_by_text("Second").click()
    assert "Second" in page.inner_text("#topic-name")
    assert shown_words(page)[0] in [text.lower() for text in page.locator("#examples mark").all_text_contents()]
    page.click("#examples button")
    assert page.locator("blockquote:visible").count() == 8
    page.click('#small-map [data-topic="4"]')
    page.reload()
    assert open_topic(page) == 4
    page.click("#views >> text=Trends")
    page.click("#columns >> text=/^theme$/")
    page.click("#trend .scroller >> text=Second")
    assert open_topic(page) == 2
    page.click("#views >> text=The fit")
    assert page.locator("#fit-view .plot .line").count() == 2


def test_back_restores_the_topic_the_search_and_the_slider(show, articles):
    page = show(*articles, place="topic-99")
    assert "no topic 99" in page.inner_text("#lost")
    page.click('#summaries [data-topic="1"]')
    assert page.is_hidden("#lost")
    page.fill("#relevance", "0.2")
    page.fill("#search", "goal")
    words = shown_words(page)
    page.click('#topics [data-topic="3"]')
    page.fill("#relevance", "1")
    page.fill("#search", "moon")
    go_back(page, '#topics [data-topic="1"][aria-current="true"]')
    for _ in range(2):
        assert (open_topic(page), page.input_value("#search"), shown_words(page)) == (1, "goal", words)
        assert (page.input_value("#relevance"), page.inner_text("#lambda")) == ("0.2", "λ = 0.20")
        page.reload()
    go_back(page, "#overview-view")


@in_chromium
def test_the_slider_ranks_as_the_command_does(show, articles):
    page = show(*articles, place="topic-0")
    firsts = []
    for weight in ("1", "0.2"):
        page.fill("#relevance", weight)
        row = records("topics", articles[0], "--rank", "relevance", "--weight", weight, "-n", 30)[0]
        firsts.append(shown_words(page))
        assert set(firsts[-1]) <= {word["word"] for word in row["words"]}
    assert firsts[0] != firsts[1]


def test_the_keyboard_alone_among_many_topics(show):
    page = show(*write_many_topics())
    page.keyboard.press("/")
    page.keyboard.type("KACK")
    page.keyboard.press("Enter")
    assert open_topic(page) == 2
    page.keyboard.press("Shift+Tab")
    for key in ("End", "ArrowUp", "Home", "ArrowDown"):
        page.keyboard.press(key)
        assert focus_is_in_sight(page), key
    assert open_topic(page) == 1
    for _ in range(2):
        related = int(page.get_attribute("#nearest a", "data-topic"))
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        assert (open_topic(page), focus_is_in_sight(page)) == (related, True)


def test_back_returns_to_the_place_in_a_long_overview(show):
    page = show(*write_many_topics())
    page.focus('#summaries [data-topic="60"]')
    page.keyboard.press("Enter")
    assert (open_topic(page), focus_is_in_sight(page)) == (60, True)
    go_back(page, '#summaries [data-topic="60"]:focus')
    page.wait_for_timeout(200)  # for the browser to restore the scrolling
    assert focus_is_in_sight(page)


def test_every_topic_on_a_crowded_map_can_be_read_and_reached(show):
    page = show(*write_many_topics(), place="map?q=kaakaa", viewport={"width": 1280, "height": 1400})
    faults = page.evaluate(
        """() => [...document.querySelectorAll("#map-view a")].filter((link) => {
            const parts = [link.ownerSVGElement, link.querySelector(".bubble"), link.querySelector(".number")];
            const [map, circle, number] = parts.map((part) => part.getBoundingClientRect());
            const hit = document.elementFromPoint(number.x + number.width / 2, number.y + number.height / 2);
            return !link.contains(hit) || number.height < 12 || circle.left < map.left || circle.right > map.right;
        }).length"""
    )
    assert faults == 0
    names = page.eval_on_selector_all("#map-view a", "all => all.map(link => link.querySelector('.name').textContent)")
    assert len(set(names)) == 100
    radii = page.eval_on_selector_all("#map-view .bubble", "all => all.map(circle => +circle.getAttribute('r'))")
    assert np.flatnonzero(radii).tolist() == [0]
    width = float(page.get_attribute("#map-view svg", "width"))
    page.click("text=+ Enlarge")
    assert float(page.get_attribute("#map-view svg", "width")) > 1.3 * width
    assert len(found_topics(page, "china")) == 100
    assert "and 94 more topics" in page.inner_text("#found")
    page.click("#views >> text=Overview")
    page.fill("#search", "")
    page.click("#views >> text=Map")
    assert page.locator("#map-view .unused").count() == page.locator('#map-view .bubble[r="0"]').count() == 0


def test_search_takes_several_words_and_any_spelling(show):
    vocabulary = ["control", "budget", "gun", "hunting", "携帯", "電話", "أوروبا", "المدرسة", "straße"]
    topic_word = np.zeros((5, 9))
    topic_word[0, :2], topic_word[1, :3], topic_word[2, 2:4] = (9, 1), (2, 0, 2), (9, 1)
    topic_word[3, 4:6], topic_word[4, 5:] = 1, 1
    np.savez("m.npz", topic_word=topic_word, vocabulary=vocabulary)
    page = show("m.npz")
    queries = {"control": 0, "gun": 2, "gun control": 1, "Control of guns": 1, "gun-control": 1, "携帯電話": 3}
    queries |= dict.fromkeys(["اوروبا", "أُورُوبَّا", "مدرسه", "STRASSE"], 4)
    assert {query: found_topics(page, query)[0] for query in queries} == queries
    assert found_topics(page, "zzz(") == []
    assert "is not among" in page.inner_text("#found")


def test_a_trend_shows_only_what_its_documents_bear_out(show):
    months = {1: [SKY] * 18 + [FOOD] * 2, 2: [SKY, FOOD] * 10, 5: [SKY] * 2 + [FOOD] * 18, 6: [SKY]}
    rows = [(f"2025-0{month}-15", "lone" if month == 6 else "many", text) for month in months for text in months[month]]
    source = write_table([("date", "desk", "text"), *rows]), "--by", "date", "--by", "desk"
    page = show(write_model(), *source, place="topic-0")
    over_time, by_desk = page.locator("#topic-trends section").all()
    assert "Fell from" in over_time.inner_text()
    # One stroke from January to February, none from there to May, and June's single document apart.
    assert over_time.locator(".plot .line").get_attribute("d").count("L") == 1
    assert over_time.locator(".plot .hollow").count() == 1
    over_time.locator(".plot").press("Home")
    reading = over_time.locator(".reading").inner_text()
    assert all(part in reading for part in ("on average", "95% interval", "main topic of 18 of 20 documents"))
    assert by_desk.locator(".groups bdi").all_inner_texts() == ["many", "lone"]
    assert by_desk.locator(".track").count() == 1


def test_arabic_is_cut_at_its_end(show):
    words = ["nato", *(f"{letter}المستشفيات" for letter in "بتثجحخدذر")]
    np.savez("m.npz", topic_word=[np.arange(10, 0, -1)], vocabulary=words)
    plsa("label", "m.npz", "0=Health")
    first_is_shown = """(list) => {
        const [range, box] = [new Range(), list.getBoundingClientRect()];
        range.setStart(list.firstChild, 0);
        range.setEnd(list.firstChild, 16);
        const { left, right } = range.getBoundingClientRect();
        return [list.scrollWidth > list.clientWidth, left >= box.left && right <= box.right + 1];
    }"""
    assert show("m.npz", place="topic-0").eval_on_selector(".entry .quiet .clip", first_is_shown) == [True, True]


@in_chromium
def test_a_phone_in_the_dark(show, articles):
    page = show(*articles, place="topic-0", color_scheme="dark", **PHONE)
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(19, 21, 24)"
    assert page.eval_on_selector_all("#examples figcaption *", "all => all.every(e => e.scrollWidth <= e.clientWidth)")
    page.locator(".plot").tap(position={"x": 45, "y": 60})
    assert "2025-01" in page.inner_text(".reading")
    word = page.locator("#words > button").first
    word.scroll_into_view_if_needed()
    before = word.bounding_box()
    word.tap()
    assert (word.bounding_box(), page.is_visible("#words aside a")) == (before, True)
    page.fill("#search", "goal")
    for view in page.locator("#views a").all():
        view.tap()
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_users_text_stays_text(show):
    np.savez("m.npz", topic_word=[[1, 1, 0], [0, 0, 1]], vocabulary=["comet", HOSTILE, "onion"])
    plsa("label", "m.npz", f"0={HOSTILE}")
    rows = [(HOSTILE, f"{SKY} {SKY} {HOSTILE}", HOSTILE), ("b", FOOD, "b")] * 2
    table = write_table([("id", "text", HOSTILE), *rows])
    page = show("m.npz", table, "--id-column", "id", "--text-column", "text", "--title", HOSTILE, "--by", HOSTILE)
    page.click("#views >> text=Trends")
    page.click('#trend [data-topic="0"]')
    page.fill("#search", "<img")
    places = "h1, .subject, .quotations, #topic-name, #words, #examples, #topic-trends, #columns, thead, #found"
    for place in places.split(", "):
        assert HOSTILE in page.text_content(place), place
    assert page.evaluate("[window.hit, document.images.length, document.scripts.length]") == [None, 0, 2]


@in_chromium
def test_every_chart_is_saved_with_users_text_as_text(show):
    rows = [(f"2025-0{1 + row % 3}-15", [FORMULA, "b"][row % 2], [SKY, FOOD][row % 2]) for row in range(30)]
    source = write_table([("date", "desk", "text"), *rows])
    plsa("fit", source, "--text-column", "text", "-k", 2, "-o", "m.npz")
    plsa("label", "m.npz", "0=@SUM(A1)", "1=<script>x</script>")
    page = show("m.npz", source, "--by", "date", "--by", "desk")
    texts, cells = [], []
    for place in ("overview", "topic-0", "trends", "trends?by=1", "map"):
        page.goto(f"{page.url.partition('#')[0]}#{place}")
        for button in page.locator("button:text-is('SVG'):visible").all():
            chart = ElementTree.fromstring(saved(page, button))
            tags = {node.tag.partition("}")[2] for node in chart.iter()}
            assert {"text"} < tags <= {"svg", "g", "a", "title", "rect", "text", "path", "line", "circle"}
            texts += chart.itertext()
            page.wait_for_timeout(100)  # Chromium drops downloads beyond ten a second
        for button in page.locator("button:text-is('CSV'):visible").all():
            cells += csv.DictReader(saved(page, button).splitlines())
            page.wait_for_timeout(100)
    assert "1 <script>x</script>" in texts
    assert not any(cell.startswith(("=", "@")) for row in cells for cell in row.values())
    expected = records("trends", "m.npz", source, "--by", "desk")[0]
    row = next(row for row in cells if (row.get("group"), row["topic"]) == (f"'{FORMULA}", "0"))
    figures = [float(row[key]) for key in ("mean_share", "low", "high", "documents")]
    assert figures == pytest.approx([expected[key] for key in ("share", "low", "high", "documents")], abs=2e-3)


@in_chromium
def test_a_few_topics_print_on_one_page(show, articles):
    page = show(*articles)
    sheet, *rest = printed(page)
    # With wide fonts the notes may run over.
    assert "ofthetext" not in "".join(rest)
    assert all("".join(name.split()) in sheet for name in page.locator(".summary h3").all_inner_texts())


@in_chromium
def test_nothing_is_lost_on_paper(show):
    page = show(*write_many_topics())
    names = ["".join(name.split()) for name in page.locator(".glance .clip").all_text_contents()]
    groups = ["".join(group.split()) for group in GROUPS]
    overview = printed(page)
    assert len(overview) <= 2
    assert "The10largestofthe100topics" in "".join(overview)
    page.check("#print-all")
    assert "".join(printed(page)).count("maintopicof") == 100
    for place, expected in {"overview": names, "topic-0": groups, "trends?by=1": names + groups}.items():
        page.goto(f"{page.url.partition('#')[0]}#{place}")
        for paper in [("Letter", False), ("A4", True)]:
            text = "".join(printed(page, *paper))
            assert [item for item in expected if item not in text] == [], (place, paper)
    page.click("#views >> text=Topics")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 900})
    chart, bars = (page.locator(f"#topic-trends {part}").bounding_box() for part in (".paper svg", ".groups"))
    assert chart["x"] + chart["width"] <= bars["x"]


@in_chromium
def test_one_topic_from_counts(show):
    plsa("fit", SAMPLE / "counts.mtx", "-k", 1, "-o", "m.npz")
    page = show("m.npz", SAMPLE / "counts.mtx", place="topic-0")
    page.click("#next")
    assert "no passages" in page.inner_text("#examples")
    assert len(shown_words(page)) == 18


@in_chromium
def test_identical_topics_without_documents(show):
    np.savez("m.npz", topic_word=np.ones((9, 2)), vocabulary=["comet", "onion"])
    page = show("m.npz")
    for view in page.locator("#views a").all():
        view.click()
        assert not any(word in page.inner_text("body") for word in ("NaN", "null", "undefined", "false"))
    page.click('#map-view [data-topic="2"]')
    assert (open_topic(page), shown_words(page)) == (2, ["comet", "onion"])


@in_chromium
def test_the_topics_are_there_without_scripts(show, model):
    words = ", ".join(word["word"] for word in records("topics", model)[0]["words"])
    assert words in show(model, java_script_enabled=False).inner_text("body")
