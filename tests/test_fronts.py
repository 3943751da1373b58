"""What is scored is what was meant, and nothing is cut or lost in silence."""

import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import polars as pl
import pytest

import verbfit
from verbfit import TableError
from verbfit.lexicon.entries import in_words
from verbfit.messages import collected, option
from verbfit.reading.files.stimuli import open_stimuli
from verbfit.tables.read import Upload


def test_an_option_is_named_in_each_fronts_terms():
    assert option("columns", "item=Set") == "--columns item=Set"
    with collected({"columns": "Headings"}):
        assert option("columns", "item=Set") == "item=Set in the Headings box"
        assert option("filler-items") == "the command line's option 'filler items'"


@pytest.mark.parametrize("method", ["vf3", "vf2"])
def test_the_sentence_counts_and_the_columns_name_its_target(english, method):
    sentences = [
        "The theory sliced the onions.",
        "The chef sliced the ___.",
        "The chef sliced the *rumour*.",
        "The onion sliced the chef.",
        "",
    ]
    columns = {"subject": ["", "chef", "chef", "chef", "chef"], "verb": "slice", "object": "onion"}
    table = english.score(pl.DataFrame({"sentence": sentences} | columns), method)
    marked = [
        "The theory sliced the *onions*.",
        "The chef sliced the *onion*.",
        sentences[2],
        "The *onion* sliced the chef.",
        "The chef sliced the *onion*.",
    ]
    assert table[method].to_list() == english.score({"sentence": marked}, method)[method].to_list()
    assert table["verdict"][0] == "violation"
    differs = table["note"].str.contains("does not go with").fill_null(False)
    assert differs.to_list() == [False, False, True, True, False]
    old_way = english.score(table.select("sentence", *columns), method, columns={"sentence": ""})
    assert set(old_way["verdict"]) == {"typical"}


def test_abbreviations_are_words_and_initials_are_codes(english, caplog):
    def with_subjects(subjects):
        return english.score(
            {"subject": subjects.split(), "verb": ["eat"] * 4, "object": ["soup"] * 4}, "vf2"
        )

    assert with_subjects("CEO DJ TV cop")["vf2"].n_unique() == 4
    assert not caplog.text
    assert with_subjects("JD MK AB RB")["vf2"].n_unique() == 1
    assert "holds codes" in caplog.text


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(saved := io.BytesIO())
    return Upload("book.xlsx", saved.getvalue())


def test_a_codebook_is_never_scored_and_the_sheet_is_named(caplog):
    codebook = [
        ["Column", "Meaning"],
        ["id", "Its number"],
        ["Text", "sentence"],
        ["cond", "A or B"],
    ]
    items = [["id", "cond", "Text"], [1, "A", "The cat ate."]]
    with pytest.raises(TableError, match=r"book.xlsx \(sheet 'Items'\) has no column 'Stem'"):
        open_stimuli(workbook(Codebook=codebook, Items=items), {"sentence": "Stem"})
    table = open_stimuli(workbook(Codebook=codebook, Items=items))
    assert table.text("Text") == ["The cat ate."]
    assert "read the sheet 'Items', not Codebook" in caplog.text
    with pytest.raises(TableError, match="several sheets.*Notes, Items.*--sheet"):
        open_stimuli(workbook(Notes=[["We ran this in May."]], Items=items))


def test_a_spreadsheet_programs_workbook_is_read_as_shown(tmp_path):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    cells = {
        "007": (7, "000"),
        "12.5%": (0.125, "0.0%"),
        "3.10": (3.1, "0.00"),
        "3.14159": (3.14159, "0.00"),
        "0.3": ("=0.1+0.2", "General"),
        "FALSE": ("=1>2", "General"),
        "café": ('="caf"&"é"', "General"),
        "1-2": ("1-2", "@"),
    }
    book = openpyxl.Workbook()
    book.active.append(["sentence", "extra"])
    for value, format in cells.values():
        book.active.append(["The cat ate.", value])
        book.active.cell(book.active.max_row, 2).number_format = format
    book.save(tmp_path / "book.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved"]
    subprocess.run([*command, "book.xlsx"], cwd=tmp_path, check=True)
    table = open_stimuli(tmp_path / "saved" / "book.xlsx")
    assert table.text("extra") == list(cells)
    verbfit.write_table(table.frame, tmp_path / "again.xlsx")
    assert open_stimuli(tmp_path / "again.xlsx").text("extra") == list(cells)
    assert openpyxl.load_workbook(tmp_path / "again.xlsx").active["B3"].value == 0.125


def test_percentages_are_ratings_too(small):
    table = {"rating": ["5%", "50%", "100%", "7.5%"], "lm": [1, 3, 4, 2]}
    assert small.evaluate(table, column="lm")["value"][0] == 1


@pytest.mark.parametrize("encoding", [None, "cp1252"])
def test_a_file_that_is_no_table_is_named(encoding):
    with zipfile.ZipFile(document := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "")
    kinds = {
        b"%PDF-1.7\n\xe2\xe3": "a PDF",
        b"\x89PNG\r\n": "a picture",
        document.getvalue(): "a Word",
    }
    for data, kind in kinds.items():
        with pytest.raises(TableError, match=f"items is {kind}"):
            open_stimuli(Upload("items", data), encoding=encoding)


def test_a_design_is_never_checked_against_itself(english, caplog):
    def summary(*names, **options):
        rows = {"condition": names, "verb": ["eat"] * 2, "object": ["idea", "soup"]}
        return verbfit.summarise(english.score(rows, "vf2"), **options)

    assert "judged violation" in summary("expected", "unexpected").against["against"][0]
    assert "not checked" in summary("a", "b").finding
    assert len(summary("a", "b", order=["a", "b"]).against) == 2
    assert summary("b", "a", order=["a", "b"]).finding == "No row goes against the design."
    assert not len(summary("violation-on-topic", "filler").against)
    many = {"condition": list(range(31)), "verb": ["eat"] * 31, "object": ["soup"] * 31}
    assert verbfit.summarise(english.score(many, "vf2")) is None
    assert "has 31 values" in caplog.text


def test_limits_and_pools_are_words(english):
    assert in_words("hard<=5") == "no harder than glass"
    assert in_words("size>patient") == "larger than the patient"
    assert "<" not in str(english.explain("marry", "teacher", "agent", method="vf2"))


def test_info_refuses_a_damaged_model(small, tmp_path, run):
    folder = shutil.copytree(small.counts.folder, tmp_path / "model")
    next(folder.glob("vectors-*")).write_bytes(b"torn")
    result = run("info", "--model", folder)
    assert result.failed
    assert "does not match its checksum" in result.err


def test_an_output_that_cannot_be_written_is_refused_first(run):
    if not Path("/proc").is_dir():
        pytest.skip("needs a folder in which even root cannot write")
    result = run("score", "no-such-file.csv", "-o", "/proc/scores.csv")
    assert "Cannot write /proc/scores.csv" in result.err


def test_the_next_write_deletes_what_a_killed_one_left(tmp_path):
    script = """import os, pathlib, sys
from verbfit._util.outputs import writing
with writing(pathlib.Path(sys.argv[1])) as part:
    part.write_text("half")
    os._exit(1)"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "killed.csv"])
    (tmp_path / ".mine").write_text("The user's own.")
    assert len(list(tmp_path.iterdir())) == 2
    verbfit.write_table(pl.DataFrame({"a": [1]}), tmp_path / "next.csv")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".mine", "next.csv"]
