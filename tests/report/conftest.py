"""The page in headless browsers. Every test that shows one also fails on a console error or a request."""

import shutil
from pathlib import Path

import pytest

from tests.driver import ARTICLES, SAMPLE, plsa

PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox", "firefox-esr")}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker starts each browser, and not all of them."""
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.xdist_group(item.callspec.params["browser"]))


@pytest.fixture(scope="module", params=PROGRAMS)
def browser(request):
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    path = next(filter(None, map(shutil.which, PROGRAMS[request.param])), None)
    if path is None:
        pytest.skip(f"there is no {request.param} on PATH")
    with playwright.sync_playwright() as driver:
        if request.param == "firefox":
            # Playwright speaks WebDriver BiDi to a stock Firefox, and not every pair of their versions agrees on it.
            try:
                launched = driver.firefox.launch(executable_path=path, channel="moz-firefox", timeout=30_000)
                launched.new_page().close()
            except playwright.Error as error:
                pytest.skip(f"this Playwright cannot drive this Firefox: {error.message.splitlines()[0]}")
        else:
            launched = driver.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield launched
        launched.close()


@pytest.fixture
def show(browser):
    """Write a report and open it at `place`. Other keywords are those of Playwright's `new_page`."""
    problems, pages = [], []

    def opened(*arguments, place="", **options):
        plsa("report", *arguments, "-o", "report.html")
        address = Path("report.html").resolve().as_uri()
        page = browser.new_page(**options)
        pages.append(page)
        page.set_default_timeout(15_000)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith((address, "blob:", "data:")) or problems.append(sent.url))
        page.goto(f"{address}#{place}")
        return page

    yield opened
    for page in pages:
        page.close()
    assert problems == []


@pytest.fixture
def articles(model):
    return model, ARTICLES, "--metadata", SAMPLE / "articles.csv"
