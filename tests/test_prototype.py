import math
import random

import literal
import pytest
from corpora import NOUNS, VERBS, build, conllu, random_sentences

import verbfit
from verbfit.spaces import plmi

VIEWS = {
    "agent": ["agent"],
    "patient": ["patient"],
    "prep:in": ["prep:in"],
    "instrument": ["prep:with"],
    "recipient": ["recipient", "prep:to"],
}


def test_plmi_on_paper(tiny):
    # The matrix sums to 60 and the objects of eat to 6. The rows: fish 8, meat 4, mouse 4.
    assert tiny.fillers("eat", "patient")["noun", "count", "plmi"].rows() == [
        ("fish", 3, pytest.approx(3 * math.log(3 / (8 * 6 / 60)))),
        ("meat", 2, pytest.approx(2 * math.log(2 / (4 * 6 / 60)))),
        ("mouse", 1, pytest.approx(math.log(1 / (4 * 6 / 60)))),
    ]


def test_the_only_filler_is_the_prototype(tiny):
    assert tiny.fit("cook", "fish", "patient", method="bl2010") == pytest.approx(1)
    assert tiny.fit("cook", "man", "patient", method="bl2010") == 0


@pytest.mark.parametrize(("seed", "k", "contexts"), [(1, 20, 20_000), (2, 3, 20_000), (3, 5, 25)])
def test_both_methods_equal_their_formulas(tmp_path, monkeypatch, seed, k, contexts):
    monkeypatch.setattr(plmi, "TYPICAL", k)
    monkeypatch.setattr(plmi, "CONTEXTS", contexts)
    model = build(tmp_path, conllu(*random_sentences(seed, 800)))
    slow, rng = literal.Plmi(model, k, contexts), random.Random(seed)

    rows = [
        {"verb": verb, "role": role, "noun": noun}
        for role in VIEWS
        for verb in (["give"] if role == "recipient" else VERBS)
        for noun in rng.sample(NOUNS, 3)
    ]
    wanted = [slow.fit((row["verb"], "verb"), VIEWS[row["role"]], row["noun"]) for row in rows]
    assert model.score(rows, "bl2010", lemmas=True)["bl2010"].to_list() == pytest.approx(wanted)

    events = [(rng.choice(NOUNS), rng.choice(VERBS), rng.choice(NOUNS)) for _ in range(40)]
    rows = [dict(zip(["subject", "verb", "object"], event, strict=True)) for event in events]
    wanted = [slow.cbl2016(*event) for event in events]
    assert model.score(rows, "cbl2016", lemmas=True)["cbl2016"].to_list() == pytest.approx(wanted)


def test_a_score_does_not_depend_on_the_other_rows(small):
    rows = [{"subject": "man", "verb": verb, "object": noun} for verb in VERBS for noun in NOUNS]
    together = small.score(rows)["fit"]
    assert small.score(rows[::-1])["fit"].reverse().equals(together)
    assert small.fit(VERBS[0], NOUNS[3], "patient", {"agent": "man"}) == together[3]


def test_no_score_is_invented(tiny):
    rows = [
        ("unicorn", "eat", "fish"),
        ("mouse", "eat", "fish"),
        ("cat", "fly", "fish"),
        ("cat", "eat", ""),
    ]
    table = tiny.score(
        [dict(zip(["subject", "verb", "object"], r, strict=True)) for r in rows],
        ["bl2010", "cbl2016"],
    )
    assert table["bl2010"].is_null().to_list() == [False, False, True, True]
    assert table["cbl2016"].is_null().all()
    assert table["note"].to_list() == [
        "unknown noun 'unicorn'",
        "no coargument fillers for 'mouse'",
        "unknown verb 'fly'",
        "no noun given",
    ]
    with pytest.raises(verbfit.UnknownWordError, match="'fsh'. Did you mean: fish"):
        tiny.fit("eat", "fsh", "patient")
    with pytest.raises(verbfit.NoScoreError, match="no prep:with fillers for 'eat'"):
        tiny.fit("eat", "fish", "prep:with", method="bl2010")


def test_a_cache_is_never_needed(tiny, tmp_path, monkeypatch):
    def score():
        return verbfit.load(tiny.counts.folder).fit("ate", "mice", "patient")

    wanted = score()
    monkeypatch.setenv("VERBFIT_CACHE", str(tmp_path))
    assert score() == wanted
    for file in tmp_path.rglob("*.npy"):
        file.write_bytes(file.read_bytes()[:-4])
    assert score() == wanted
    (tmp_path / "file").touch()
    monkeypatch.setenv("VERBFIT_CACHE", str(tmp_path / "file" / "cache"))
    assert score() == wanted
