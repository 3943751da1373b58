"""English as `suggest` writes it: articles, pasts, plurals, and the nouns that suit a gap."""

import pytest

from verbfit.languages import ENGLISH
from verbfit.reading.english.writing import past_participle, past_tense, plural
from verbfit.reading.sentences import Cell, read_sentences
from verbfit.words.articles import takes_an
from verbfit.workbench.items.gaps import Gap, gap_of, noun_forms


def test_articles_go_by_sound():
    assert all(map(takes_an, "owl hour heir SUV MP3 X-ray uncle umbrella onion 8".split()))
    assert not any(map(takes_an, "ewe unicorn uniform euro one UFO NATO hotel yak user".split()))


@pytest.mark.parametrize(
    "forms",
    [
        "mimic mimicked mimicked",
        "weave wove woven",
        "bid bid bid",
        "hang hung hung",
        "chug chugged chugged",
        "breastfeed breastfed breastfed",
        "belie belied belied",
        "bear bore borne",
        "broadcast broadcast broadcast",
        "zorb zorbed zorbed",
    ],
)
def test_pasts(forms):
    verb, past, participle = forms.split()
    assert (past_tense(verb), past_participle(verb)) == (past, participle)
    assert past_tense(f"{verb} up") == f"{past} up"


def test_plurals():
    nouns = ["ox", "goose", "child", "knife", "person", "snowman", "SUV", "teddy bear", "fly"]
    assert " ".join(map(plural, nouns)) == (
        "oxen geese children knives people snowmen SUVs teddy bears flies"
    )


@pytest.mark.parametrize(
    ("sentence", "gap"),
    [
        ("He drew a very old *thing*.", Gap.COUNT),
        ("He drew three big red *things*.", Gap.PLURAL),
        ("He drew one of the *things*.", Gap.PLURAL),
        ("He bought a pair of *things*.", Gap.PLURAL),
        ("He drank too much *thing*.", Gap.MASS),
        ("He drank a glass of *thing*.", Gap.MASS),
        ("He painted *things*.", Gap.BARE),
        ("He added some *things*.", Gap.BARE),
        ("He painted the boy's *thing*.", Gap.ANY),
        ("*Things* chased the cat.", Gap.BARE),
        ("The *things* eat hay.", Gap.PLURAL),
        ("The *thing* eats hay.", Gap.SINGULAR),
        ("The *things* weren't eaten.", Gap.PLURAL),
        ("The *thing* will eat hay.", Gap.ANY),
        ("He fed the *thing* that was there.", Gap.SINGULAR),
    ],
)
def test_what_a_gap_allows(sentence, gap):
    [read] = read_sentences([Cell(sentence)], ENGLISH)
    marked = [(noun, event) for event in read.events for noun in event.arguments if noun.is_marked]
    assert gap_of(read.text.text, *marked[0]) == gap


@pytest.mark.parametrize(
    ("noun", "after_a", "after_three", "after_much"),
    [
        ("spoon", "spoon", "spoons", None),
        ("sheep", "sheep", "sheep", None),
        ("furniture", None, None, "furniture"),
        ("luggage", None, None, "luggage"),
        ("advice", None, None, "advice"),
        ("scissors", None, "scissors", None),
        ("sun", None, None, None),
    ],
)
def test_a_nouns_form_in_each_gap(noun, after_a, after_three, after_much):
    forms = noun_forms(noun, is_stuff=False, is_being=noun == "sheep")
    gaps = (Gap.COUNT, Gap.PLURAL, Gap.MASS)
    assert list(map(forms.in_gap, gaps)) == [after_a, after_three, after_much]
    assert forms.in_gap(Gap.ANY) == noun
