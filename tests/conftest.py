import shutil

import pytest

from tests.driver import SAMPLE, plsa


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def _fitted_articles(tmp_path_factory):
    path = tmp_path_factory.mktemp("fitted") / "articles.npz"
    plsa("fit", SAMPLE / "articles", "-k", 6, "-o", path)
    return path


@pytest.fixture
def model(_fitted_articles, tmp_path):
    """The name of a private copy of six topics fitted to the sample articles."""
    shutil.copy(_fitted_articles, tmp_path / "articles.npz")
    return "articles.npz"
