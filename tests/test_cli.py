import inspect
import json
import subprocess
import sys

import pytest
import typer
from corpora import conllu, svo

import verbfit
from verbfit.cli import app

COMMANDS = typer.main.get_command(app).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_the_defaults_of_its_function(name):
    function = getattr(verbfit.Model, name, None) or getattr(verbfit, name)
    parameters = inspect.signature(function).parameters
    for option in inspect.signature(COMMANDS[name].callback).parameters.values():
        if option.name in parameters and parameters[option.name].default is not option.empty:
            assert (parameters[option.name].default or None) == (option.default or None), option


def test_build_then_query(run, tmp_path):
    (tmp_path / "a.conllu").write_text(conllu(svo("cat", "eat", "fish"), "x/NN/9/dep"))
    built = run("build", tmp_path, "-o", tmp_path / "model", "--min-count", 1)
    assert not built.failed
    assert not built.out
    for fact in ("tokens", "arcs: patient", "head out of range"):
        assert fact in built.err
    [row] = json.loads(
        run(
            "fillers", "eat", "--role", "dobj", "--model", tmp_path / "model", "--format", "json"
        ).out
    )
    assert (row["noun"], row["count"]) == ("fish", 1)


def test_output_never_replaces_a_users_file(run, tiny, tmp_path):
    source, mine, out = (tmp_path / name for name in ("in.csv", "mine.csv", "out.csv"))
    for path in (source, mine):
        path.write_text("verb,object\neat,fish\n")

    def score(table, *more):
        return run("score", table, "--model", tiny.counts.folder, "-o", *more)

    assert "--force" in score(source, mine).err
    assert mine.read_text() == source.read_text()
    assert not score(source, out).failed
    assert not score(source, out).failed
    assert "is the input" in score(out, out).err
    assert not score(source, mine, "--force").failed
    assert mine.read_text() == out.read_text()


def test_an_error_is_one_line(tmp_path):
    command = [sys.executable, "-m", "verbfit", "score", str(tmp_path / "missing.csv")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Error: Cannot read")
    assert done.stderr.count("\n") == 1


def test_the_screen_shows_control_characters_as_spaces(run, tiny, tmp_path):
    (tmp_path / "a.csv").write_text("verb,object,x\neat,fish,[red]\x1b[2J\n")
    shown = run("score", tmp_path / "a.csv", "--model", tiny.counts.folder, "--format", "table").out
    assert "[red] [2J" in shown
