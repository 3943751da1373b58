"""Notebooks, old consoles and Windows's rules for files, as far as any system can try them."""

import contextlib
import io
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import openpyxl
import polars as pl
import psutil
import pytest
from conftest import ROOT
from corpora import conllu, random_sentences, svo, write_lexicon
from test_cli import COMMANDS
from test_scale import wait_until

import verbfit
from verbfit.spaces.files import read_vectors

TABLE = pl.DataFrame({"noun": ["ışık", "café"]})


def test_a_stream_with_no_buffer():
    with contextlib.redirect_stdout(io.StringIO()) as shown:
        verbfit.write_table(TABLE)
    assert shown.getvalue() == "noun\nışık\ncafé\n"


def test_a_notebook(tmp_path):
    manager = pytest.importorskip("jupyter_client.manager")
    (tmp_path / "a.conllu").write_text(conllu(*random_sentences(0, 200)))
    cell = """
import verbfit
model = verbfit.build("a.conllu", "model")
rows = {"verb": ["cut"] * 2, "object": ["bread", "idea"], "condition": ["<b>", "bad"]}
verbfit.write_table(scored := model.score(rows))
display(scored, verbfit.summarise(scored), model.explain("cut", "bread", "patient"))
"""
    said = []
    with manager.run_kernel(cwd=str(tmp_path)) as kernel:
        reply = kernel.execute_interactive(cell, output_hook=said.append, timeout=200)
    assert reply["content"]["status"] == "ok", reply["content"]
    contents = [message["content"] for message in said]
    pages = [own["data"].get("text/html", "") for own in contents if "data" in own]
    assert 'Counting <progress value="1.000"></progress>' in pages
    assert all("<table" in page and "<b>" not in page for page in pages[-3:])
    assert re.search(r"cut +bread", "".join(own.get("text", "") for own in contents))


@pytest.mark.parametrize(
    ("is_console", "wanted"), [(True, b"\\u0131k\ncaf\xe9"), (False, "ık\ncafé".encode())]
)
def test_a_cp1252_stream(monkeypatch, is_console, wanted):
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252")
    stream.isatty = lambda: is_console
    monkeypatch.setattr(sys, "stdout", stream)
    verbfit.write_table(TABLE)
    assert wanted in stream.buffer.getvalue()


def test_commands_under_cp1252(tmp_path):
    """Nor does verbfit open a text file without naming its encoding."""
    (tmp_path / "a.conllu").write_text(
        conllu(svo("kedi", "ye", "balık"), svo("kuş", "ye", "ışık")), "utf-8"
    )
    script = """
import warnings
from verbfit.cli import main
warnings.filterwarnings("error", category=EncodingWarning, module="verbfit")
for command in (
    "build a.conllu -o kuş --min-count 1 --language tr",
    "explain ye ışık --role patient --model kuş",
    "suggest eat --role patient -o a.csv --write-methods",
    "score --help",
):
    try:
        main(command.split())
    except SystemExit as stop:
        assert not stop.code, stop.code
"""
    done = subprocess.run(
        [sys.executable, "-X", "warn_default_encoding", "-c", script],
        capture_output=True,
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert not done.returncode, done.stderr
    assert "'ışık' as the patient".encode() in done.stdout


def test_nothing_that_is_open_is_renamed_or_deleted(tmp_path, monkeypatch):
    process, refused = psutil.Process(), []

    def as_on_windows(function, places):
        def guarded(*args, **options):
            if options.get("dir_fd") is None:
                held = [own.path for own in process.open_files()]
                if (maps := Path("/proc/self/maps")).exists():
                    held += re.findall(r" (/.*)", maps.read_text())
                for path in (Path(own).resolve() for own in args[:places]):
                    refused.extend(own for own in held if Path(own).is_relative_to(path))
            return function(*args, **options)

        return guarded

    for name, places in {"replace": 2, "rename": 2, "unlink": 1, "rmdir": 1}.items():
        monkeypatch.setattr(os, name, as_on_windows(getattr(os, name), places))
    monkeypatch.setattr("shutil.rmtree", as_on_windows(shutil.rmtree, 1))
    folder, lexicon = tmp_path / "model", write_lexicon(tmp_path / "lexicon")
    for seed in (0, 1):  # The second model replaces the first, which is still in use.
        (tmp_path / "a.conllu").write_text(conllu(*random_sentences(seed, 100)))
        model = verbfit.build(tmp_path / "a.conllu", folder, min_count=1, lexicon=lexicon)
        verbfit.write_table(model.score({"verb": ["eat"], "object": ["fish"]}), tmp_path / "a.xlsx")
        model.export(tmp_path / "a.parquet")
        verbfit.build([folder, tmp_path / "a.parquet"], tmp_path / "sum", counts_only=True)
    assert not refused
    assert not list(tmp_path.rglob(".*"))


def test_workers_end_with_a_killed_command():
    pytest.importorskip("loky")
    script = """
import os, time
from verbfit.corpus.run.runners import _processes
with _processes(1) as pool:
    print(pool.call(os.getpid), flush=True)
    time.sleep(200)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as command:
        worker = psutil.Process(int(command.stdout.readline()))
        command.kill()
    with contextlib.suppress(psutil.NoSuchProcess):
        wait_until(lambda: worker.status() == psutil.STATUS_ZOMBIE)
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help_names_no_python_type(run, name):
    shown = run(*[name] * (name in COMMANDS), "--help").out
    assert "Usage" in shown
    assert not re.search(r"<\w|None", shown)


def test_a_noncharacter_does_not_spoil_a_workbook(tmp_path):
    verbfit.write_table(pl.DataFrame({"noun": ["a\uffffb"]}), tmp_path / "a.xlsx")
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["A2"].value.startswith("a")


@pytest.mark.parametrize("header", [b"", b"2 2\r"])
def test_old_mac_line_ends_are_named(tmp_path, header):
    (tmp_path / "a.vec").write_bytes(header + b"cat 1 2\rdog 3 4\r")
    with pytest.raises(verbfit.TableError, match="old Mac line ends"):
        list(read_vectors(tmp_path / "a.vec"))


def test_the_metadata_agree():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert all((ROOT / name).is_file() for name in project["license-files"])
    assert f"\nversion: {verbfit.__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
