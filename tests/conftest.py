import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from corpora import TINY, build, conllu, random_sentences, svo
from hypothesis import settings

import verbfit
from verbfit.cli import main

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=30,
    database=None,
    # Shrinking a failure can take minutes.
    phases=["explicit", "generate"],
)
settings.load_profile("quick")

ROOT = Path(__file__).parents[1]


def pytest_configure():
    # The workers inherit this. Each has a core, so more threads would only wait for one another.
    os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_collection_modifyitems(items):
    # The first file derives the SVD, which later ones would otherwise all wait for. The slowest
    # come early, so that the workers end together.
    first = "pinned suggest lexicon platforms web docs evaluate reading".split()
    places = {f"test_{name}": place for place, name in enumerate(first)}
    items.sort(key=lambda item: places.get(item.path.stem, len(places)))


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory, worker_id):
    with pytest.MonkeyPatch.context() as patch:
        # Each worker has a folder of its own, inside one that they share.
        base = tmp_path_factory.getbasetemp()
        patch.setenv(
            "VERBFIT_CACHE", str((base if worker_id == "master" else base.parent) / "cache")
        )
        patch.setenv("HF_HUB_OFFLINE", "1")
        patch.delenv("VERBFIT_DATA", raising=False)
        # No test may reach the network: a download fails for want of a URL scheme.
        patch.setattr("verbfit.evaluation.registry.BASE_URL", "")
        yield


def _outside(variable, name):
    folder = Path(os.environ.get(variable) or ROOT.parent / "shared" / name).resolve()

    def fixture():
        if not folder.is_dir():
            pytest.skip(f"needs third-party {name}: set {variable} to their folder")
        return folder

    return pytest.fixture(fixture, scope="session", name=name)


datasets = _outside("VERBFIT_DATA", "datasets")
formats = _outside("VERBFIT_FORMATS", "formats")


@pytest.fixture(scope="session")
def pipeline():
    pytest.importorskip("en_core_web_sm", reason="needs: python -m spacy download en_core_web_sm")


@pytest.fixture
def local_data(datasets, monkeypatch):
    monkeypatch.setenv("VERBFIT_DATA", str(datasets))


@pytest.fixture(scope="session")
def english():
    return verbfit.load()


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    return build(
        tmp_path_factory.mktemp("tiny"), conllu(*(svo(*event) for event in TINY)), counts_only=False
    )


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    return build(
        tmp_path_factory.mktemp("small"), conllu(*random_sentences(0, 1500)), counts_only=False
    )


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


class Result(NamedTuple):
    failed: bool
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch, english):
    """Run the command line in this process. The bundled model stays open, which saves a second."""
    load = verbfit.load
    monkeypatch.setattr(verbfit, "load", lambda model=None: load(model) if model else english)

    def run(*args):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        out, err = capsys.readouterr()
        code = stop.value.code
        return Result(bool(code), out, err + (code if isinstance(code, str) else ""))

    return run
