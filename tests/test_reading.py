"""A row is read whole, and whatever a method leaves out of it is named."""

import csv
import logging
import subprocess
import sys

import polars as pl
import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

import verbfit
from verbfit.languages import ENGLISH
from verbfit.notes import Kind, has_kind
from verbfit.reading.english.foreign import is_foreign
from verbfit.reading.sentences import Cell, read_sentences
from verbfit.reading.varying import with_marks

sys.path.append(str(ROOT / "scripts"))
import reading as labelled

CASES = ROOT / "tests" / "cases"
with (CASES / "readings.csv").open(encoding="utf-8") as file:
    READINGS = list(csv.DictReader(file))


def read(sentence, **options):
    return read_sentences([Cell(sentence, **options)], ENGLISH)[0]


@pytest.fixture(scope="module")
def row(english):
    def row(sentence, method="vf2", context="", **options):
        table = {"context": [context], "sentence": [sentence]}
        return english.score(table, method, **options).row(0, named=True)

    return row


def arguments(stimulus):
    return {argument.role: argument for frame in stimulus.events for argument in frame.arguments}


def is_negated(stimulus, row):
    return stimulus.events[0].is_negated and "negation" in row["note"]


def has_a_person_as_agent(_, row):
    return f"read the name '{row['agent']}' as 'person'" in row["note"]


def has_phrase(preposition):
    return lambda stimulus, row: (
        row["target"] == f"prep:{preposition}"
        and "prep:in" not in row
        and "prep:in" not in arguments(stimulus)
    )


WHAT_ELSE = {
    "": lambda *_: True,
    "the negation is kept": is_negated,
    "the agent is a person": has_a_person_as_agent,
    "it gets a verdict": lambda _, row: row["verdict"] == "typical",
    "it borrows nothing from unrelated verbs": lambda _, row: (
        row["note"] == "read 'wolf down' as 'eat'"
    ),
    "the phrase is in front of; it is no in-phrase": has_phrase("in front of"),
    "the phrase is in spite of; it is no in-phrase": has_phrase("in spite of"),
    "%2C is PCIbex's comma": lambda stimulus, _: "tripped, the guest" in stimulus.text.text,
    "a method that ignores plastic says so": lambda _, row: "set aside 'plastic'" in row["note"],
    "a method that ignores the first sentence says so": lambda stimulus, row: (
        stimulus.context == "It was raining." and "the context was set aside" in row["note"]
    ),
}


@pytest.mark.parametrize("case", READINGS, ids=lambda case: case["sentence"])
def test_cases(row, case):
    scored = row(case["sentence"])
    assert scored["verb"] == case["verb"]
    for role in ("agent", "patient"):
        noun = scored.get(role)
        assert labelled.is_same(noun, case[role]) if case[role] else noun is None
    assert scored["verdict"] != "violation"
    assert WHAT_ELSE[case["what else must hold"]](read(case["sentence"]), scored)


@pytest.mark.parametrize(
    ("name", "every", "right", "silent"), [("tune", 4, 725, 16), ("test", 1, 268, 12)]
)
def test_labelled_sentences_keep_their_level(name, every, right, silent):
    results = labelled.results(labelled.labelled_lines(name)[::every])
    assert sum(result.is_right for result in results) >= right
    assert sum(not (result.is_right or result.is_doubted) for result in results) <= silent


def test_the_check_of_a_reading_is_strict():
    item = read("The girl danced in front of the *mirror*.").item
    assert labelled.is_right(
        item, "dance", "prep:in_front_of", "agent=girl prep:in_front_of=mirror"
    )
    assert not labelled.is_right(item, "dance", "prep:in", "agent=girl prep:in=mirror")
    assert not labelled.is_same("bear", "teddy_bear")
    assert not labelled.is_same("Reed", "Tom_Reed")


def test_a_stimulus_loses_nothing():
    stimulus = read(
        "The sun set. The tired nurse never calmly lifted a toy *truck* out of the box and "
        "smiled. It fell.",
        context="It was <b>late</b>.",
    )
    assert (stimulus.context, stimulus.sequel) == ("It was late. The sun set.", "It fell.")
    assert stimulus.text.target == "truck"
    lift, smile = stimulus.events
    assert (lift.lemma, lift.is_negated, smile.lemma) == ("lift", True, "smile")
    assert [span.text for span in lift.modifiers] == ["calmly"]
    assert [(a.role, a.noun, [span.text for span in a.modifiers]) for a in lift.arguments] == [
        ("agent", "nurse", ["tired"]),
        ("patient", "truck", ["toy"]),
        ("prep:out of", "box", []),
    ]


WORDS = (
    "the a old toy dog truck Mary lifted saw quickly not with and , who was to eat very .".split()
)


@given(st.lists(st.sampled_from(WORDS), min_size=2, max_size=14))
def test_every_telling_word_is_used_or_named(words):
    item = read(" ".join(words)).item
    if item.is_empty or has_kind(item.notes, Kind.CONTEXT, Kind.SEQUEL):
        assert item.notes or set(words) <= {",", "."}
        return
    said = " ".join([*item.typed, item.noun, *dict(item.given).values(), *map(str, item.notes)])
    assert all(
        word in said for word in {"old", "toy", "dog", "truck", "Mary", "quickly"} & {*words}
    )


@pytest.mark.parametrize("method", ["vf2", "vf1", "bl2010"])
def test_a_method_names_what_it_ignores(english, row, method):
    scored = row("The old chef did not slice the *onion*.", method, "He had cut his thumb.")
    assert all(part in scored["note"] for part in ("'old'", "negation", "context"))
    table = {"context": ["He had cut his thumb."], "verb": ["slice"], "object": ["onion"]}
    assert english.score(table, method)["note"][0] == "the context was set aside"


def test_a_column_of_labels_is_no_context(english, caplog):
    table = {"context": ["neutral", "supportive"], "verb": ["slice"] * 2, "object": ["onion"] * 2}
    assert english.score(table, "vf2")["note"].to_list() == [None, None]
    assert "holds labels" in caplog.text


def test_the_clause_does_not_depend_on_its_words_or_the_model(english, tiny):
    table = {"sentence": [f"The dog ate the bread and drank the {n}." for n in ("water", "sofa")]}
    for model, method in ((english, "vf2"), (english, "vf1"), (tiny, "vf1")):
        assert model.score(table, method)["verb"].to_list() == ["eat", "eat"]


def test_unmarked_pairs(english, caplog):
    path = CASES / "stimuli" / "unmarked-pairs.csv"
    fit = english.score(path)["fit"]
    assert (fit[0] > fit[1], fit[2] > fit[3], caplog.text) == (True, True, "")
    tied = english.score(path, "vf2")["vf2"]
    assert (tied[0], tied[2]) == (tied[1], tied[3])
    assert "tie in 'vf2', in 2 of 2 items" in caplog.text
    caplog.clear()
    marked = english.score(path, "vf2", target="varying")
    assert marked["patient"].to_list() == ["stamp", "cactus", "lawn", "carpet"]
    assert (marked["vf2"][0] > marked["vf2"][1], caplog.text) == (True, "")


@pytest.mark.parametrize(
    "marked",
    [
        ["He ate an *apple* today.", "He ate a *pear* today."],
        ["The dog bit the *man*.", "The man bit the *dog*."],
        ["She *ate* it.", "She *ironed* it.", "She *ate* it."],
        ["He hugged the *teddy bear*.", "He hugged the *cactus*."],
        ["She ate the *apple* then.", "She ate the *plastic apple* then."],
        ["It was hot. He drank *water*.", "It was late. He drank *sand*."],
        ["It was hot. He drank water.", "It was late. He drank water."],
        ["A lone row."],
    ],
)
def test_the_varying_words_are_marked(marked):
    plain = [sentence.replace("*", "") for sentence in marked]
    assert [text for text, _ in with_marks(plain, ["1"] * len(plain))] == marked


def test_the_varying_role_of_word_columns(english):
    table = {
        "item": [1, 1, 2, 2],
        "subject": ["chef", "spoon", "chef", "chef"],
        "verb": ["slice", "slice", "slice", "marry"],
        "object": ["onion"] * 4,
    }
    scored = english.score(table, "vf2", target="varying")
    assert scored["vf2"][:2].equals(english.score(table, "vf2", target="agent")["vf2"][:2])
    assert "whole event" in scored["note"][3]
    with pytest.raises(verbfit.TableError, match="--columns item="):
        english.score({"sentence": ["He ate."]}, target="varying")


def test_a_doubtful_reading_gives_no_violation(row):
    assert row("The chef drank the *sofa*.")["verdict"] == "violation"
    doubtful = row("The chef drank the *sofa* the of.")
    assert (doubtful["verdict"], doubtful["p_violation"]) == (None, None)
    assert "the reading is in doubt" in doubtful["note"]


def test_a_violation_must_not_hang_on_a_loose_phrase(row):
    loose = row("The man washed the *stain* on the reputation.")
    assert "'on the reputation' may belong to" in loose["note"]
    assert (loose["verdict"], "it would be a violation" in loose["note"]) == (None, True)
    firm = row("The teapot signed the *letter* on the desk.")
    assert (firm["verdict"], "may belong to" in firm["note"]) == ("violation", True)


def test_punctuation_is_no_word(row):
    opening = "Slowly, " * 75
    assert row(opening + "the chef sliced the *onion*.")["verb"] == "slice"
    assert "over 80 words" in row(opening + "the old chef sliced the *onion*.")["note"]


@pytest.mark.parametrize("method", [None, "vf2"])
def test_verbs_with_prepositions_in_columns(english, method):
    path = CASES / "stimuli" / "columns.csv"
    scored = english.score(path, method, details=True)
    assert scored["verdict"][:6].to_list() == ["typical"] * 6
    assert "'law'" not in "".join(scored["note"][4:6])
    assert scored["noun_form_zipf"].is_null().to_list() == [*[False] * 4, *[True] * 3, False, True]


def test_a_column_is_read_as_its_sentence_is(english, row):
    for verb, noun in (("listened to", "song"), ("sat on", "chair"), ("put on", "coat")):
        in_columns = english.fit(verb, noun, "patient", {"agent": "girl"}, method="vf2")
        assert in_columns == row(f"The girl {verb} the *{noun}*.")["vf2"]


def test_spelling(english):
    scored = english.score(CASES / "stimuli" / "spelling.csv")
    assert scored["verdict"].null_count() == 0
    assert scored.group_by("item").agg(pl.n_unique("fit", "verdict")).drop("item").rows() == [
        (1, 1),
        (1, 1),
    ]
    pairs = [
        ("analysed the odour", "analyzed the odor"),
        ("ploughed the field", "plowed the field"),
    ]
    for pair in pairs:
        assert (
            english.score({"sentence": [f"He {words}." for words in pair]})["fit"].n_unique() == 1
        )
    assert english.fit("sterilised", "needle", "patient", method="vf2").verdict == "typical"


@pytest.mark.parametrize("method", [None, "vf2", "vf1"])
def test_other_languages_get_no_english_score(english, method):
    scored = english.score(CASES / "stimuli" / "foreign.csv", method)
    assert scored[method or "fit"].is_null().to_list() == [True, True, True, False]
    assert all("does not seem to be English" in note for note in scored["note"][:3])


def test_what_is_foreign():
    foreign = ["Marie mange une pomme.", "Кошка ест рыбу", "猫吃鱼", "Il gatto beve latte."]
    ours = ["Chefs julienne jicama.", "Maria ate tacos.", "The blick daxed a wug.", "José ran."]
    assert [is_foreign(text) for text in foreign + ours] == [True] * 4 + [False] * 4
    assert not any(is_foreign(line[1]) for line in labelled.labelled_lines("tune"))


def test_a_quoted_line_break_in_a_table_of_one_column(english, tmp_path):
    scored = english.score(CASES / "stimuli" / "line-break.csv", "vf2")
    assert scored["sentence", "verb"].rows() == [("The cook stirred\nthe *soup*.", "stir")]
    (tmp_path / "stray.csv").write_text('sentence\n"He ate pie.\n"Stop," she said.\nHe ran.\n')
    assert len(english.score(tmp_path / "stray.csv", "vf2")) == 3


def test_english_needs_no_spacy_and_no_inflector():
    code = (
        "import sys, verbfit\n"
        "sys.modules.update(dict.fromkeys(['spacy', 'lemminflect', 'torch', 'transformers']))\n"
        "print(verbfit.load().score({'sentence': ['The cooks were stirring soup.']})['verb'][0])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "stir\n"


def test_a_pipeline_is_no_error_for_english(row, caplog):
    with caplog.at_level(logging.WARNING):
        assert row("The chef sliced the *onion*.", pipeline="en_core_web_lg")["verb"] == "slice"
    assert "unused" in caplog.text
