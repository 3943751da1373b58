"""The manual's `console` and `pycon` examples run, and print what the manual shows.

With VERBFIT_UPDATE_DOCS=1, the output in `console` blocks is rewritten instead.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import polars as pl
import pytest
from conftest import ROOT
from test_cli import COMMANDS

import verbfit

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def check_in_r(script):
    if not shutil.which("Rscript") or subprocess.run(["Rscript", "-e", "library(lme4)"]).returncode:
        pytest.skip("the R examples need Rscript, with lme4")
    Path("study.R").write_text(script)
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(
        ["Rscript", "study.R"], capture_output=True, text=True, env=os.environ | {"PATH": path}
    )
    assert not done.returncode, done.stderr
    assert "conditionviolation" in done.stdout
    means = re.search(r"typical +unlikely +violation\s+(.*)", done.stdout)[1].split()
    scored = verbfit.load().score("examples/stimuli.csv")
    expected = scored["condition", "fit"].group_by("condition").mean().sort("condition")["fit"]
    assert list(map(float, means)) == pytest.approx(expected.to_list(), 1e-5)


@pytest.mark.usefixtures("scratch")
@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```console" in p.read_text()], ids=lambda p: p.name
)
def test_commands(page, run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)

    def rerun(example):
        program, *args = shlex.split(example[1])
        assert program == "verbfit"
        result = run(*args)
        # What is cached already depends on the order of the tests.
        shown = re.sub("Deriving .*\n", "", result.err) + result.out + "\n" * result.failed
        return f"$ {example[1]}\n{shown}"

    text = page.read_text()
    fresh = re.sub(
        r"```console\n.*?```", lambda block: EXAMPLE.sub(rerun, block[0]), text, flags=re.S
    )
    if os.environ.get("VERBFIT_UPDATE_DOCS"):
        page.write_text(text := fresh)
    assert fresh == text
    if Path("lists.json").exists():  # The guide's study has the very lists that the guide draws.
        drawn, shipped = (pl.read_json(f"{f}lists.json") for f in ("", "examples/study/"))
        assert drawn["stimulus"].equals(shipped["stimulus"])
    if scripts := re.findall(r"```r\n(.*?)```", text, re.S):
        check_in_r("\n".join(scripts))


@pytest.mark.usefixtures("scratch")
@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```pycon" in p.read_text()], ids=lambda p: p.name
)
def test_python(page):
    code = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(), re.S))
    test = doctest.DocTestParser().get_doctest(code, {}, page.name, None, 0)
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed


def test_the_manual_is_short():
    assert sum(len(page.read_text().split()) for page in PAGES) < 24_000


def test_links_lead_somewhere():
    for page in [*PAGES, ROOT / "CHANGELOG.md", *(ROOT / "benchmarks").glob("*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            path = page.parent / target if target else page
            assert path.exists(), (page.name, target)
            if anchor:
                titles = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
                slugs = [
                    re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles
                ]
                assert anchor in slugs, (page.name, target, anchor)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_in_the_reference(name):
    reference = (ROOT / "docs" / "cli.md").read_text()
    assert f"## `{name}`" in reference
    common, section = (
        reference.split("\n## `")[0],
        reference.split(f"## `{name}`")[1].split("\n## ")[0],
    )
    for option in (o for parameter in COMMANDS[name].params for o in parameter.opts):
        assert not option.startswith("--") or option in common + section, option
