import csv
import io
import json

import openpyxl
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import verbfit
from verbfit import TableError
from verbfit.reading import headings
from verbfit.tables import read, write

CLEAN = "id,verb,role,noun,remark\n007,eat,patient,fish,café\n1.50,chase,A0,dog,“so”\n"


@pytest.fixture
def score(tiny, tmp_path):
    def score(content, name="stimuli.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tiny.score(tmp_path / name, **options)

    return score


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        "Experiment 1: verb, noun and fit\n\n" + CLEAN,
        CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.replace("\n", ",,\n"),
    ],
)
def test_files_as_people_save_them(score, content):
    assert score(content).equals(score(CLEAN))


def test_headers_in_another_case(score):
    table = score(CLEAN.replace("verb,role,noun", "VERB, Role ,Noun"))
    assert table.columns[1:4] == ["VERB", " Role ", "Noun"]
    assert table.rows() == score(CLEAN).rows()


def test_encoding_overrules(score):
    content = CLEAN.replace("café", "кот").encode("cp1251")
    assert score(content, encoding="cp1251")["remark"][0] == "кот"


def test_the_users_columns_come_back_as_typed(score):
    table = score("fit,Note,x,x,verb,object\n007,NA,1e3,TRUE,eat,fish\n")
    header, row = csv.reader(io.StringIO(write.render(table, "csv").decode()))
    assert header == "fit Note x x verb object fit_verbfit signature note_verbfit".split()
    assert row[:4] == ["007", "NA", "1e3", "TRUE"]
    assert float(row[6]) == pytest.approx(table["fit_verbfit"][0], rel=1e-7)


def test_xlsx_in_and_out(tiny, tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["My items"],
        [],
        ["id", "n", "verb", "object", "=a"],
        [7, 2, "eat", "fish", "=1+1"],
    ):
        book.active.append(row)
    book.active["A4"].number_format = "000"
    book.create_sheet("remarks").append(["nothing here"])
    book.save(tmp_path / "in.xlsx")
    table = tiny.score(tmp_path / "in.xlsx")
    for _ in range(2):  # The second time replaces verbfit's own file.
        verbfit.write_table(table, tmp_path / "out.xlsx")
    header, row = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [cell.value for cell in row[:6]] == [
        "007",
        2,
        "eat",
        "fish",
        "=1+1",
        pytest.approx(table["fit"][0]),
    ]
    assert "f" not in {cell.data_type for cell in header + row}

    book.copy_worksheet(book.active)
    book.save(tmp_path / "in.xlsx")
    with pytest.raises(TableError, match="--sheet"):
        tiny.score(tmp_path / "in.xlsx")
    assert tiny.score(tmp_path / "in.xlsx", sheet="Sheet").equals(table)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,role,noun\neat,patient,fish\n", "no column 'verb'.*long.*wide"),
        ("subject;verb;noun\n1;eat;fish\n", "no column 'role'"),
        ("verb,agent,location\neat,cat,house\n", "no column for the patient.*--target"),
        ("verb,object,patient\neat,fish,fish\n", "both name the patient"),
        ("verb,role,noun\n\neat,patiant,fish\n", "line 3: Unknown role 'patiant'"),
        ("verb,object\neat,fish,chips\n", "line 2: 3 cells under 2 headings"),
        ('verb,object\neat,"fish\neat,meat\n', "line 2.*quotation"),
        ("", "empty"),
        (b"PK\x03\x04junk", "not a sound xlsx"),
        (bytes(range(256)), "not .*text"),
    ],
)
def test_bad_tables(score, content, message):
    with pytest.raises(TableError, match=message):
        score(content)


def test_size_limit(score, monkeypatch):
    monkeypatch.setattr("verbfit.tables.text.MAX_BYTES", 20)
    with pytest.raises(TableError, match="Split it"):
        score(CLEAN)


def test_frames_keep_their_types(tiny):
    columns = {"n": [1, 2], "verb": ["eat", "eat"], "object": ["fish", None]}
    for table in (columns, pl.DataFrame(columns), pd.DataFrame(columns)):
        scored = tiny.score(table)
        assert scored["n"].to_list() == [1, 2]
        assert scored["fit"].is_null().to_list() == [False, True]


def test_target(tiny):
    row = {"subject": ["dog"], "verb": ["eat"], "object": ["fish"]}
    scored = tiny.score(row, "bl2010", target="A0")
    assert scored["bl2010"][0] == tiny.fit("eat", "dog", "agent", method="bl2010")
    assert "target:agent" in scored["signature"][0]


cells = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufeff"), max_size=8)


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=4), st.sampled_from(["csv", "tsv"]))
def test_any_text_survives_writing_and_reading(rows, format):
    frame = pl.DataFrame([("eat", *row) for row in rows], ["verb", "object", "x"], orient="row")
    assert read.parse_table(write.render(frame, format), "", headings.is_header).frame.equals(frame)
    assert json.loads(write.render(frame, "json")) == frame.to_dicts()
