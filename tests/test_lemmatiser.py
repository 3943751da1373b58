import pytest

from verbfit.notes import worded
from verbfit.words.lemmatiser import Lemmatiser


def read(model, text, pos, **options):
    word, notes, *_ = Lemmatiser(model.resources.inflections, **options).read(text, pos)
    return None if word is None else model.counts.word(word), worded(notes) or ""


@pytest.mark.parametrize(
    ("text", "pos", "lemma"),
    [
        ("Arrested", "verb", "arrest"),
        ("has eaten", "verb", "eat"),
        ("gave up", "verb", "give up"),
        ("burglars", "noun", "burglar"),
        ("the ground", "noun", "ground"),
        ("police station", "noun", "station"),
        ("a cup of tea", "noun", "cup"),
        ("the old man\u2019s dogs.", "noun", "dog"),
        ("she", "noun", "person"),
        ("They", "noun", "person"),
        ("John", "noun", "person"),
        ("john", "noun", "person"),
        ("Mr. Smith", "noun", "person"),
        ("King", "noun", "king"),
    ],
)
def test_words_as_typed(english, text, pos, lemma):
    word, note = read(english, text, pos)
    assert word == lemma
    assert f"as '{lemma}'" in note


@pytest.mark.parametrize(
    ("text", "pos", "lemma", "other"),
    [
        ("men", "noun", "man", "men"),
        ("ate", "verb", "eat", "ate"),
        ("found", "verb", "find", "found"),
        ("saw", "verb", "see", "saw"),
        ("wound", "verb", "wound", "wind"),
    ],
)
def test_the_other_reading_is_named(english, text, pos, lemma, other):
    assert read(english, text, pos) == (lemma, f"read '{text}' as '{lemma}', not '{other}'")
    assert read(english, text, pos, lemmas=True) == (text, "")


def test_a_plain_lemma_needs_no_note(english):
    assert read(english, " PIZZA ", "noun") == read(english, "pizza", "noun") == ("pizza", "")
    assert read(english, "saw", "noun") == ("saw", "")


@pytest.mark.parametrize(
    ("text", "pos"),
    [
        ("it", "noun"),
        ("Burglr", "noun"),
        ("nacho", "noun"),
        ("was arrested", "verb"),
        ("x" * 10**6, "noun"),
        ("...", "noun"),
    ],
    ids=range(6),
)
def test_what_is_not_guessed(english, text, pos):
    word, note = read(english, text, pos)
    assert word is None
    assert 0 < len(note) < 80


@pytest.mark.parametrize(
    ("verb", "typed", "same_as"),
    [
        ("drink", "a glass of nails", "nail"),
        ("eat", "two slices of the pizza", "pizza"),
        ("eat", "a bowl of slices of apple", "apple"),
        ("break", "a bottle of wine", "bottle"),
        ("meet", "the head of the school", "head"),
        ("eat", "leaves", "leaf"),
        ("plot", "axes", "axis"),
        ("fill", "glasses", "glass"),
        ("eat", "hot\u2011dogs", "hot dog"),
        ("visit", "Paris", "city"),
        ("visit", "New York", "city"),
        ("invade", "Turkey", "country"),
        ("roast", "turkey", "turkey"),
        ("sue", "Microsoft", "company"),
        ("celebrate", "christmas", "holiday"),
        ("arrest", "Bill", "John"),
        ("arrest", "Mark", "John"),
        ("arrest", "Mr. Washington", "John"),
        ("pay", "the Bill", "bill"),
        ("Pay", "Bill", "bill"),
    ],
)
def test_the_noun_that_is_meant(english, verb, typed, same_as):
    for method in ("vf2", "vf1"):
        found, expected = (english.fit(verb, n, "patient", method=method) for n in (typed, same_as))
        assert found == expected


@pytest.mark.parametrize("method", ["vf2", "vf1"])
def test_a_teddy_bear_is_no_bear(english, method):
    assert "'bear'" not in english.fit("hug", "teddy bear", "patient", method=method).note


@pytest.mark.parametrize(
    "verb", ["didn\u2019t slice", "did not slice", "never sliced", "won't slice"]
)
def test_a_negation_is_named(english, verb):
    word, note = read(english, verb, "verb")
    assert (word, note.endswith("the negation was set aside")) == ("slice", True)


@pytest.mark.parametrize("noun", ["thermos", "stamina", "physics", "molasses", "dice", "dais"])
def test_a_noun_is_not_bent_into_a_rare_singular(english, noun):
    for verb in ("drink", "pick", "roll"):
        assert f"as '{noun}'" in english.fit(verb, noun, "patient", method="vf2").note
