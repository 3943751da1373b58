"""A table that has been through R or a spreadsheet scores as it did before."""

import shutil
import subprocess

import polars as pl
import pytest
from conftest import ROOT

import verbfit

SENTENCES = [
    "The girl danced in front of the *café*.",
    "The gardener watered the *flowers* after lunch.",
    "The lemon was *sour*.",
]
TABLES = {
    "long": {"verb": ["water", "cut"], "role": ["prep:after", "AM-MNR"], "noun": ["lunch", "saw"]},
    "wide": {
        "item": ["01", "02"],
        "feature": ["+animate", "-animate"],
        "verb": ["water", "build"],
        "direct object": ["flower", "shed"],
        "AM-MNR": ["hose", None],
        "prep:after": ["lunch", None],
        "prep:out of": [None, "wood"],
    },
    "sentences": {"context": ["It was a fine day.", None, None], "sentence": SENTENCES},
}
IN_R = {
    "read.csv": 'write.csv(read.csv("{0}", fileEncoding = "UTF-8-BOM"), "{1}")',
    "read.csv2": 'write.csv2(read.csv("{0}", fileEncoding = "UTF-8-BOM"), "{1}", row.names = F)',
    "readr": 'readr::write_csv(readr::read_csv("{0}", show_col_types = FALSE), "{1}")',
}


@pytest.fixture(scope="module")
def outputs(english, tmp_path_factory):
    """Each kind of result that can be scored again, as a file."""
    folder = tmp_path_factory.mktemp("outputs")
    results = {name: english.score(table, details=True) for name, table in TABLES.items()}
    results["lists"] = english.suggest(["peel", "hire"], "patient", sentences=True, lists=3)
    results["rows"] = english.evaluate(ROOT / "examples" / "ratings.csv", rows=True)
    for name, table in results.items():
        verbfit.write_table(table, folder / f"{name}.csv")
    return sorted(folder.glob("*.csv"))


def scores(english, path):
    scored = english.score(path, "vf2")
    return scored[next(name for name in scored.columns[::-1] if name.startswith("vf2"))].to_list()


@pytest.mark.parametrize("way", IN_R)
def test_through_r(english, outputs, tmp_path, way):
    if (
        not shutil.which("Rscript")
        or subprocess.run(["Rscript", "-e", "library(readr)"]).returncode
    ):
        pytest.skip("needs Rscript, with readr")
    script = "\n".join(
        IN_R[way].format(p.as_posix(), (tmp_path / p.name).as_posix()) for p in outputs
    )
    (tmp_path / "trip.R").write_text(script)
    subprocess.run(["Rscript", tmp_path / "trip.R"], check=True)
    for path in outputs:
        assert scores(english, tmp_path / path.name) == scores(english, path), path.name


def test_through_a_spreadsheet(english, outputs, tmp_path):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    # In as UTF-8 with commas, and out with semicolons, as a European Excel saves it.
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    filters = [
        "--infilter=CSV:44,34,76",
        "--convert-to",
        "csv:Text - txt - csv (StarCalc):59,34,76",
    ]
    subprocess.run(["soffice", profile, "--headless", *filters, "--outdir", tmp_path, *outputs])
    for path in outputs:
        assert scores(english, tmp_path / path.name) == scores(english, path), path.name


def test_a_heading_as_r_renames_it(english):
    path = ROOT / "tests" / "cases" / "stimuli" / "through-r.csv"
    as_typed = pl.read_csv(path).rename({"prep.after": "prep:after"})
    fit = english.score(path)["fit"][0]
    assert fit == english.score(as_typed)["fit"][0]
    assert fit != english.score(as_typed.drop("prep:after"))["fit"][0]
    described = as_typed.with_columns(pl.lit("temporal").alias("prep.type"))
    assert english.score(described)["fit"][0] == fit


def test_the_apostrophe_is_announced(tmp_path, caplog):
    verbfit.write_table(pl.DataFrame({"a": ["-1", "x"]}), tmp_path / "plain.csv")
    verbfit.write_table(pl.DataFrame({"a": ["+animate"]}), tmp_path / "safe.json")
    assert not caplog.text
    verbfit.write_table(pl.DataFrame({"a": ["+animate", "-ing", "-ing"]}), tmp_path / "b.csv")
    assert "before '+animate' and 1 more" in caplog.text
