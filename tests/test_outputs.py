"""No one's work is lost to an output, and a user's text stays text."""

import codecs
import csv
import io
import json

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import verbfit
from verbfit import TableError
from verbfit._util.outputs import writing
from verbfit.reading import headings
from verbfit.tables import read, write

ROWS = {"verb": ["eat", "eat"], "object": ["fish", "meat"], "condition": ["good", "bad"]}


def add_rating(path):
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        book.active["H2"] = 7
        book.save(path)
    else:
        path.write_bytes(path.read_bytes() + b"7\n")


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.json", "a.xlsx", "a.table"])
def test_an_edited_table_is_never_replaced(tiny, tmp_path, name):
    path, table = tmp_path / name, tiny.score(ROWS)
    verbfit.write_table(table[:1], path)
    verbfit.write_table(table, path)
    add_rating(path)
    edited = path.read_bytes()
    with pytest.raises(TableError, match="--force"):
        verbfit.write_table(table, path)
    assert path.read_bytes() == edited
    verbfit.write_table(table, path, force=True)
    assert path.read_bytes() != edited


@pytest.mark.parametrize("name", ["a.csv", "a.parquet", "a.vec"])
def test_an_edited_export_is_never_replaced(tiny, tmp_path, name):
    for _ in range(2):
        tiny.export(tmp_path / name)
    add_rating(tmp_path / name)
    with pytest.raises(TableError, match="--force"):
        tiny.export(tmp_path / name)


def test_an_edited_plot_is_never_replaced(run, tiny, tmp_path):
    pl.DataFrame(ROWS).write_csv(tmp_path / "in.csv")
    plot = tmp_path / "a.svg"
    command = ["score", tmp_path / "in.csv", "--model", tiny.counts.folder, "--plot", plot]
    assert not run(*command).failed
    assert not run(*command).failed
    add_rating(plot)
    assert "--force" in run(*command).err


def test_a_file_saved_during_the_work_is_kept(tmp_path):
    with pytest.raises(TableError, match="--force"), writing(tmp_path / "a.csv") as scratch:
        scratch.write_text("ours")
        (tmp_path / "a.csv").write_text("theirs")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]


@pytest.mark.parametrize("format", ["csv", "tsv"])
def test_formulas_stay_text_and_numbers_stay_numbers(tiny, tmp_path, format):
    texts = ["=1+1", "+cmd", "-ing", "@SUM(A1)", "-", "\t=1", "-1+1", "'=2"]
    plain = ["-3", "+1.5", "-0,25", "-1e-5", "-5%", "'tis", "a=b"]
    typed = pl.DataFrame({"verb": "eat", "object": "fish", "=x": texts + plain})
    verbfit.write_table(tiny.score(typed), path := tmp_path / f"a.{format}")
    rows = csv.reader(io.StringIO(path.read_text()), delimiter="," if format == "csv" else "\t")
    assert [row[2] for row in rows] == [f"'{text}" for text in ["=x", *texts]] + plain
    assert tiny.score(path)[:, :3].equals(typed)


@given(st.lists(st.text("'=+-@1. a", max_size=4), min_size=1))
def test_any_guarded_text_is_read_back_as_typed(cells):
    frame = pl.DataFrame({"verb": "eat", "object": cells})
    assert read.parse_table(write.render(frame, "csv"), "", headings.is_header).frame.equals(frame)


def test_only_a_file_with_accents_gets_a_byte_order_mark(tiny, tmp_path):
    accents = tiny.score(ROWS | {"x": ["café", ""]})
    verbfit.write_table(accents, tmp_path / "a.csv")
    verbfit.write_table(tiny.score(ROWS), tmp_path / "b.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"verb,")
    assert (tmp_path / "b.csv").read_bytes().startswith(b"verb,")
    assert write.render(accents, "csv").startswith(b"verb,")


def test_no_column_is_renamed(tiny, tmp_path):
    (tmp_path / "a.csv").write_text("x,verb,object,x,y_duplicated_1\n1,eat,fish,2,3\n")
    table = tiny.score(tmp_path / "a.csv")
    [row] = json.loads(write.render(table, "json"))
    assert list(row.items())[:4] == [
        ("x", ["1", "2"]),
        ("verb", "eat"),
        ("object", "fish"),
        ("y_duplicated_1", "3"),
    ]
    assert write.render(table, "csv").startswith(b"x,verb,object,x,y_duplicated_1,")


def test_only_our_own_numbers_are_rounded(tiny):
    table = tiny.score(ROWS | {"onset": [1700000000.123, 0.1]}, ["vf1", "bl2010"])
    row = json.loads(write.render(table, "json"))[0]
    assert row["onset"] == 1700000000.123
    assert row["vf1"] == float(f"{row['vf1']:.6g}") != float(f"{row['vf1']:.4g}")
    assert row["bl2010"] == float(f"{row['bl2010']:.9g}") != float(f"{row['bl2010']:.7g}")


def test_scores_are_found_by_name(tiny):
    scored = tiny.score(ROWS | {"fit": [0.0, 1.0]}, "bl2010")
    assert verbfit.summarise(scored.select(reversed(scored.columns))).column == "bl2010"
    assert verbfit.summarise(tiny.score(ROWS | {"fit": [0.0, 1.0]})).column == "fit_verbfit"
