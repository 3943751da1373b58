"""Tables as they come out of R, Excel or an experiment's log."""

import openpyxl
import polars as pl
import pytest
from conftest import ROOT

import verbfit
from verbfit import OptionError, TableError

CASES = ROOT / "tests" / "cases" / "tables"


@pytest.fixture(scope="module")
def fit(english):
    return lambda noun="onion", method=None, **given: english.fit(
        "slice", noun, "patient", given, method=method
    )


def test_missing_values(english, fit):
    scored = english.score(CASES / "missing_values.csv")
    assert scored["fit"].to_list() == [fit(agent="chef")] * 2 + [None] * 2
    assert scored["object"].to_list()[2:] == ["NA", "NULL"]


@pytest.mark.parametrize(
    ("name", "given"), [("participants", {}), ("screen_position", {"agent": "chef"})]
)
def test_a_column_that_only_shares_a_name_is_passed_through(english, fit, caplog, name, given):
    assert set(english.score(CASES / f"{name}.csv")["fit"]) == {fit(**given)}
    assert len(caplog.records) == 1
    assert "--columns" in caplog.text


def test_short_words_in_capitals_are_no_codes(english):
    table = {"SUBJECT": ["CAT", "DOG"], "VERB": ["EAT"] * 2, "OBJECT": ["HAM", "EGG"]}
    assert english.score(table)["fit"][0] == english.fit("eat", "ham", "patient", {"agent": "cat"})


def test_a_subject_in_a_long_table(english, fit):
    scored = english.score(CASES / "long_with_subject.csv")
    assert scored["fit"].to_list() == [fit(agent="chef"), fit(agent="tiger")]


def test_a_bad_target_spoils_only_its_row(english, fit):
    scored = english.score(CASES / "targets.csv")
    as_agent = english.fit("slice", "chef", "agent", {"patient": "onion"})
    assert scored["fit"].to_list() == [as_agent, fit(agent="chef"), None]
    assert "'pateint'" in scored["note"][2]
    table = {"subject": ["chef"], "verb": ["slice"], "object": ["onion"]}
    assert english.score(table | {"target": ["chef"]})["fit"][0] == as_agent
    assert english.score(table | {"target": ["yes"]})["fit"][0] == fit(agent="chef")


def test_words(english, fit):
    scored = english.score(CASES / "words.csv", "vf2")
    assert scored["vf2"][0] == fit(agent="chef", method="vf2")
    for note, part in zip(
        scored["note"], ["negation", "'T-shirt'", "as 'axe'", "a place", "an occasion"], strict=True
    ):
        assert part in note
    assert set(scored["verdict"]) == {"typical"}


def test_row_names(english):
    assert english.score(CASES / "r_rownames.tsv").row(1)[:4] == ("2", "dog", "chase", "cat")
    with pytest.raises(TableError, match="line 2.*row name"):
        english.score(CASES / "r_rownames_blank_last.tsv")


def test_quotation_marks_in_tab_separated_text(english):
    assert english.score(CASES / "dialogue_quote.tsv")["patient"].to_list() == ["onion", "book"]
    assert (
        english.score(CASES / "stray_quotes.tsv")["verb"].to_list()
        == "chase eat drink read".split()
    )


def test_a_stray_byte_garbles_nothing(english):
    with pytest.raises(TableError, match="line 3.*--encoding"):
        english.score(CASES / "stray_byte.csv")


def test_merged_cells(english):
    assert english.score(CASES / "merged_cells.xlsx")["verb"].to_list() == ["slice"] * 3


def test_excels_escapes(english, fit, tmp_path):
    assert set(english.score(CASES / "excel_x000d.xlsx")["fit"]) == {fit(agent="chef")}
    remarks = ["a\rb", "_x000D_", "\uffff\x01"]
    table = pl.DataFrame({"verb": "eat", "object": "fish", "remark": remarks})
    verbfit.write_table(table, tmp_path / "a.xlsx")
    assert english.score(tmp_path / "a.xlsx")["remark"].to_list() == remarks


def test_a_long_workbook_is_refused_before_it_is_read(english, tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    for _ in range(120):
        book.active.append(["verb", "object"])
    book.save(tmp_path / "a.xlsx")
    monkeypatch.setattr("verbfit.tables.xlsx._text", None)
    with pytest.raises(TableError, match="over 5 rows"):
        verbfit.tables.read.parse_table((tmp_path / "a.xlsx").read_bytes(), "a", bool, max_rows=5)


OWN = "Study 1\nSet,Cond,subject,NP1,V,NP2,Mean\n" + "".join(
    f"{n // 2},{'typical' if n % 2 else 'violation'},anna,chef,slice,{noun},{n % 2 * 5 + n / 10}\n"
    for n, noun in enumerate(["rumour", "onion", "idea", "bread", "grief", "lemon"])
)
NAMES = "subject=np1,verb=V,patient=NP2,item=Set,condition=Cond"


def test_columns_can_be_named(run, fit, tmp_path):
    (path := tmp_path / "a.csv").write_text(OWN)
    result = run("score", path, "--columns", NAMES, "--details")
    scored = pl.read_csv(result.out.encode())
    assert scored.columns[:7] == OWN.splitlines()[1].split(",")
    assert scored["fit"][1] == fit(agent="chef")
    assert "By condition" in result.err
    for gold, metric in ([[], "accuracy"], [["--gold", "Mean"], "spearman"]):
        assert metric in run("evaluate", path, "--columns", NAMES, *gold).out


def test_a_column_can_be_left_out(english, fit):
    table = {"subject": ["anna"], "verb": ["slice"], "object": ["onion"]}
    assert english.score(table, columns={"agent": ""})["fit"][0] == fit()
    with pytest.raises(TableError, match="no column 'N3'.*--columns"):
        english.score(table, columns={"patient": "N3"})
    with pytest.raises(OptionError, match="'pateint' cannot be named"):
        english.score(table, columns={"pateint": "object"})
