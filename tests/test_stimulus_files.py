"""Stimuli as labs keep them. Each layout gives the ordinary long table, or a way forward."""

import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

from verbfit import TableError
from verbfit.reading.files.stimuli import open_stimuli
from verbfit.tables.read import Upload

CASES = ROOT / "tests" / "cases" / "stimuli"
SLICED, DRANK = "The chef sliced the", "The girl drank the"
RIGHT = {
    "endings.csv": [
        ("1", "plausible", f"{SLICED} *onion*."),
        ("1", "implausible", f"{SLICED} *rumour*."),
        ("2", "plausible", f"{DRANK} *juice*."),
        ("2", "implausible", f"{DRANK} *stairs*."),
    ],
    "alternatives.csv": [
        ("1", "1", "The boy ate the *apple*."),
        ("1", "2", "The boy ate the *rock*."),
        ("2", "1", f"{DRANK} *juice*."),
        ("2", "2", f"{DRANK} *stairs*."),
    ],
    "regions.csv": [("1", "plaus", f"{SLICED} onion"), ("1", "implaus", f"{SLICED} rumour")],
    "region-columns.csv": [
        ("1", "good", f"{SLICED} onion before noon."),
        ("1", "bad", f"{SLICED} rumour before noon."),
        ("2", "good", f"{DRANK} juice at home."),
        ("2", "bad", f"{DRANK} stairs at home."),
    ],
    "linger.txt": [("1", "good", f"{SLICED} onion."), ("1", "bad", f"{SLICED} rumour.")],
    "lines.txt": [("1", f"{SLICED} *onion*."), ("2", f"{SLICED} *rumour*.")],
}


def long_rows(source, **columns):
    if isinstance(source, str):
        source = Upload("stimuli.txt", source.encode())
    table = open_stimuli(source, columns)
    return table.frame[
        list(filter(None, map(table.column, ("item", "condition", "sentence"))))
    ].rows()


@pytest.mark.parametrize("name", RIGHT)
def test_each_layout_gives_the_long_table(name):
    assert long_rows(CASES / name) == RIGHT[name]


@pytest.mark.parametrize("name", RIGHT)
def test_however_it_was_saved(name):
    text = (CASES / name).read_text()
    saved = [
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.encode("utf-16"),
        f"\n{text}\n\n".encode(),
    ]
    if name.endswith(".csv"):
        saved += [text.replace(",", mark).encode() for mark in ";\t"]
        saved.append(f"Study 2\n\n{text}".encode())
    for data in saved:
        assert long_rows(Upload(name, data)) == RIGHT[name]


@pytest.mark.parametrize("name", RIGHT)
def test_and_its_scores_can_be_scored_again(english, name):
    scored = english.score(CASES / name, "vf2")
    assert (scored["vf2"][::2] > scored["vf2"][1::2]).all()
    assert english.score(scored, "vf2")["vf2_verbfit"].to_list() == scored["vf2"].to_list()


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ((CASES / "ibex.js").read_text(), "an Ibex or PCIbex script"),
        ('PennController.ResetPrefix(null)\nnewTrial("a")', "an Ibex or PCIbex script"),
        ("const jsPsych = initJsPsych();", "a jsPsych program"),
        ("from psychopy import visual", "a PsychoPy experiment"),
        ('{"SurveyEntry": {}}', "a Qualtrics survey"),
        ('items <- c("The boy ate.", "The dog ran.")', "a program"),
    ],
)
def test_a_program_is_named_and_never_run(text, kind):
    with pytest.raises(TableError, match=f"is {kind}, .*one to a line"):
        long_rows(text)


@pytest.mark.parametrize(
    ("text", "way_on"),
    [
        ("frame,first,second\nHe ate the,pear,sock\nShe wore the,hat,pond", "endings=first,second"),
        ("sentence\nHe ate the pear/sock today.\nShe wore the hat/pond.", "{pear/sock}"),
        ("sentence\nThe {boy/cup} ate the {pear/sock}.", "2 sets of alternatives"),
        ("r1,verb2,r3\nThe boy,ate,the pear.", "regions=r1,r3"),
        ("item,region,text\n1,1,He ate\n1,2,a pear\n1,2,a sock", "condition=HEADING"),
        ("item,frame\n1,He ate the ___.", "--frames FILE"),
        ("# food 1 good\nHe ate it.\n# food\nHe ran.", "line 3"),
    ],
)
def test_what_is_ambiguous_names_its_way_on(text, way_on):
    with pytest.raises(TableError) as error:
        long_rows(text)
    assert way_on in str(error.value)


def test_the_option_that_a_message_names_reads_the_file():
    text = "frame,first,second\nHe ate a(n) ___ today.,pear,egg"
    assert long_rows(text, endings="first,second") == [
        ("1", "first", "He ate a *pear* today."),
        ("1", "second", "He ate an *egg* today."),
    ]
    text = "a,critical,b\nHe ate the,pear,today ."
    assert long_rows(text, regions="a,critical,b") == [("He ate the *pear* today.",)]


def test_a_slip_in_a_regions_condition_never_cuts_a_sentence_in_silence(caplog):
    text = "item,condition,region,text\n1,{},1,He\n1,été,2,ate\n1,été,3,the\n1,été,4,pear."
    assert len(long_rows(text.format("E\u0301te\u0301 "))) == 1
    assert not caplog.text
    assert len(long_rows(text.format("ete"))) == 2
    assert "line 2: this sentence has under half" in caplog.text


def test_linger_keeps_experiments_apart_and_questions_out():
    text = "# food 1 a\nHe ate@2 it.\n? Did he eat? Y\n\n# filler 1 -\nShe ran.\nIt rained.\n"
    assert long_rows(text) == [
        ("food 1", "a", "He ate it."),
        ("filler 1", "-", "She ran. It rained."),
    ]


WORDS = st.sampled_from("pear sock idea lamp fox moon tea".split())
FRAMES = st.sampled_from(["The boy saw the", "Later, Ann hid the", "We all liked the"])


@given(st.lists(st.tuples(FRAMES, WORDS, WORDS), min_size=1, max_size=6))
def test_all_layouts_of_one_design_agree(items):
    numbered = list(enumerate(items, 1))
    rows = [
        (str(n), name, frame, word)
        for n, (frame, *words) in numbered
        for name, word in zip(("good", "bad"), words, strict=True)
    ]
    layouts = [
        ["item\tframe\tgood\tbad", *("\t".join([str(n), *item]) for n, item in numbered)],
        [
            "item\tcondition\tsentence",
            *(f"{n}\tgood/bad\t{f} {{{a}/{b}}}." for n, (f, a, b) in numbered),
        ],
        ["item\tcondition\tr1\tr2", *(f"{n}\t{c}\t{f}\t*{w}*." for n, c, f, w in rows)],
        [
            "item\tcondition\tregion\ttext",
            *(f"{n}\t{c}\t2\t*{w}*.\n{n}\t{c}\t1\t{f}" for n, c, f, w in rows),
        ],
        [f"# study {n} {c}\n{f} *{w}*.\n" for n, c, f, w in rows],
    ]
    for lines in layouts:
        assert long_rows("\n".join(lines)) == [(n, c, f"{f} *{w}*.") for n, c, f, w in rows]
