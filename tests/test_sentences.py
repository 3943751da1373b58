"""The event that is found in a sentence."""

import csv
import random
import re

import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

from verbfit.languages import ENGLISH
from verbfit.reading.english.chart import Chart, read_grammar
from verbfit.reading.sentences import Cell, read_sentences


def read(sentence):
    return read_sentences([Cell(sentence)], ENGLISH)[0].item


@pytest.fixture(scope="module")
def row(english):
    def row(sentence, **options):
        scored = english.score({"sentence": [sentence]}, "vf2", **options)
        return scored.rename({"vf2": "fit"}).row(0, named=True)

    return row


def event(item):
    nouns = sorted([(item.role, item.noun + "*" * (not item.whole)), *item.given])
    return " ".join([item.verb, *map("=".join, nouns)])


@pytest.mark.parametrize(
    ("sentence", "event"),
    [
        ("The chef sliced the onions before dinner.", "chef slice onions event"),
        ("The onions were sliced by the chef.", "chef slice onions event"),
        ("She said that the chef had sliced the onions.", "chef slice onions event"),
        ("The chef tried to slice the onions.", "chef slice onions event"),
        ("The *chef* sliced the onions.", "chef slice onions agent"),
        ("The boy read a book while the chef sliced the [onions].", "chef slice onions patient"),
        ("The boy read a book while the chef *sliced* the onions.", "chef slice onions event"),
        ("The chef sliced the onions with a *knife*.", "chef slice onions prep:with"),
        ("The soda was drunk by the man.", "man drink soda event"),
        ("The boy gave up his seat.", "boy give_up seat event"),
    ],
)
def test_the_event_is_found(english, sentence, event):
    [row] = english.score({"sentence": [sentence]}).to_dicts()
    assert [
        row[name].replace(" ", "_") for name in ("agent", "verb", "patient", "target")
    ] == event.split()
    assert 0 < row["fit"] < 1


def test_sentences_score_as_their_words_do(english):
    sentences = [
        "The chef sliced the *onions*.",
        "",
        "What a day!",
        "x " * 600,
        "The onions sliced the chef.",
    ]
    table = english.score({"Sentence": sentences}, ["vf1", "cbl2016"])
    assert table["vf1"][0] == english.fit(
        "slice", "onion", "patient", {"agent": "chef"}, method="vf1"
    )
    assert (
        table["vf1"].is_null().to_list()
        == table["cbl2016"].is_null().to_list()
        == [False, True, True, True, False]
    )
    assert table["note"][2].startswith("found no verb with an argument")
    assert table["vf1"][4] < 0.5 < table["vf1"][0]
    assert "grammar:en2" in table["signature"][0]


with (ROOT / "tests" / "cases" / "sentences.csv").open(encoding="utf-8") as file:
    CASES = list(csv.reader(file))[1:]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_cases(case):
    item = read(case[0])
    nouns = dict(item.given) | {item.role: item.noun}
    found = [
        item.verb,
        nouns.pop("agent"),
        nouns.pop("patient", "").replace("it", "", item.noun == "it"),
    ]
    assert found == case[1:4]
    assert not case[4] or case[4] in nouns.values()


@pytest.mark.parametrize(
    "sentence",
    [
        "The woman stirred the soup using a *spoon/sigh*.",
        "The woman stirred the soup with a spoon/sigh.",
        "The man built a shed out of *planks/laughter*.",
        "The choir gave a concert of songs written by the *poet/teapot*.",
        "The onion/rumour that the chef sliced was red.",
        "Nora asked which postman/dog the dog/postman had *bitten*.",
        "The stale loaf was *nibbled/nibbling* by the mice.",
        "The boy drank a glass of milk/nails.",
        "The tourist visited/married *Paris*.",
        "The librarian wore *glasses/glass*.",
        "The bell rang. The chef sliced the onion/rumour.",
    ],
)
def test_the_first_of_two_conditions_scores_higher(row, sentence):
    better, worse = (row(re.sub(r"(\w+)/(\w+)", side, sentence)) for side in (r"\1", r"\2"))
    assert better["fit"] > worse["fit"]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "The monk hid the key inside a *melon*.",
            "hide agent=monk patient=key prep:inside=melon*",
        ),
        (
            "The clerk used a *spoon* to open the tin.",
            "open agent=clerk instrument=spoon* patient=tin",
        ),
        ("The lawn was mowed by the *goldfish*.", "mow agent=goldfish* patient=lawn"),
        ("The pebbles *hired* by the firm started today.", "hire agent=firm patient=pebbles"),
        ("The guard the *convict* bribed has resigned.", "bribe agent=convict* patient=guard"),
        ("The chair that the cat *sat* on creaked.", "sit agent=cat prep:on=chair"),
        ("Which song do you think the choir will *eat*?", "eat agent=choir patient=song"),
        (
            "To which school did she *give* her books?",
            "give agent=she patient=books prep:to=school",
        ),
        ("The porter was handed a parcel.", "hand patient=parcel recipient=porter"),
        ("The meal was *devouring* by the kids.", "devour agent=meal prep:by=kids"),
        ("After *skinning* the hare, the cook slept.", "skin agent=cook patient=hare"),
        ("He promised his son to mend the *bike*.", "mend agent=he patient=bike*"),
        ("He told his son to mend the *bike*.", "mend agent=son patient=bike*"),
        ("She put on her *coat*.", "put on agent=she patient=coat*"),
        ("She sat on her *coat*.", "sit agent=she prep:on=coat*"),
        ("They accused him of *theft*.", "accuse agent=they patient=him prep:of=theft*"),
        ("The waiter broke a bottle of wine.", "break agent=waiter patient=bottle"),
        ("The waiter drank a *bottle* of wine.", "drink agent=waiter patient=bottle*"),
        ("the boy read the comic while on the bus", "read agent=boy patient=comic"),
        ("she hated that the dog ate the cake", "eat agent=dog patient=cake"),
        ("The boy was too tired to *eat*.", "eat agent=boy"),
        ("The book is easy to *read*.", "read patient=book"),
        ("She urged the *guests* to leave.", "urge agent=she patient=guests*"),
        ("The rain seemed to *ease*.", "ease agent=rain"),
        ("They kept him from *driving* the bus.", "drive agent=him patient=bus"),
        ("There is a *cat* that hunts mice.", "hunt agent=cat* patient=mice"),
        ("It rained on the *tent*.", "rain prep:on=tent*"),
        ("Theyve got rid of the *sofa*.", "get rid of agent=they patient=sofa*"),
        ('"Bring the *tea*," she said.', "bring patient=tea*"),
        ("He built it out of *planks*.", "build agent=he patient=it prep:out of=planks*"),
        ("Patty 's lawn was mowed .", "mow patient=lawn"),
        ("The fish watched the boat drifting by.", "watch agent=fish patient=boat"),
        ("He accepted that the clerk wrote it.", "write agent=clerk patient=it"),
        ("The child *throw* the toys.", "throw agent=child patient=toys"),
        ("Mark books flights.", "book agent=Mark patient=flights"),
        ("THE POLICE ARRESTED BILL.", "arrest agent=police patient=Bill"),
        ("THE WAITER BROUGHT THE BILL.", "bring agent=waiter patient=bill"),
        ("Dr. Lee wore a T\u2011shirt.", "wear agent=Dr. Lee patient=T-shirt"),
    ],
)
def test_constructions(sentence, expected):
    assert event(read(sentence)) == expected


@pytest.mark.parametrize(
    ("sentence", "note"),
    [
        ("The man did not eat the *pizza*.", "the negation was set aside"),
        ("No man ate the *pizza*.", "the negation was set aside"),
        ("The *man* ate the *pizza*.", "the further mark on 'pizza' was set aside"),
        ("The man ate bread and *jam*.", "set aside 'bread'"),
        ("The man ate the pizza and drank the beer.", "set aside 'drank the beer'"),
        ("The bell rang. The man ate the pizza.", "the context was set aside"),
        ("The man ate the *pizza*. The bell rang.", "the later sentences were set aside"),
        ("The man ate the *pizza* the of.", "check the reading"),
        ("The man ate the *stale* pizza.", "the marked word is no verb or argument"),
        ("The chef sliced it.", "the pronoun 'it' could stand for anything"),
        ("The dog that " * 30, "over 80 words"),
        ("NA", "the sentence is empty"),
    ],
)
def test_what_is_set_aside_is_named(row, sentence, note):
    assert note in row(sentence)["note"]


def test_the_target_can_be_the_last_word_or_stand_in_a_column(english, row):
    plain, marked = "The cook cut the pie with a knife.", "The cook cut the pie with a *knife*."
    assert row(plain, target="last")["fit"] == row(marked)["fit"] != row(plain)["fit"]
    cells = ["knife", "subject", "", "fork"]
    scored = english.score({"sentence": [plain] * 4, "target": cells})
    assert scored["target_verbfit"].to_list() == ["prep:with", "agent", "event", None]
    assert "'fork' is no role, and no word" in scored["note"][3]


def test_lengths_are_those_of_the_words_as_typed(row):
    found = row("The girls were hugging the *teddy bears*.", details=True)
    assert (found["verb_length"], found["noun_length"], found["noun_zipf"]) == (7, 11, None)


def test_the_reading_does_not_depend_on_the_nouns():
    rng, nouns = random.Random(0), "rumour puddle judge hammer whale storm poem sofa cook".split()
    for frame in ("The {} was chased by the {}.", "I know which {} the {} had chased."):
        for _ in range(10):
            patient, agent = rng.sample(nouns, 2)
            assert (
                event(read(frame.format(patient, agent)))
                == f"chase agent={agent} patient={patient}"
            )


@given(
    st.lists(
        st.sampled_from([" ", " | ", "/", "_", "<br>", " &nbsp;", "\n", " <i></i>"]),
        min_size=6,
        max_size=6,
    ),
    st.sampled_from([str.upper, str.lower, str.title]),
)
def test_markup_changes_nothing(joints, case):
    words = case("the old chef had sliced the *onions*.").split()
    sentence = "".join(word + joint for word, joint in zip(words, [*joints, ""], strict=True))
    assert event(read(sentence)) == "slice agent=chef patient=onions*"


@given(
    st.lists(
        st.sampled_from("the dog ate of by * [ ] . , ' \" - which was not and to 3 é".split()),
        max_size=12,
    ),
    st.sampled_from(["", " "]),
)
def test_any_text_gets_an_event_or_a_note(words, joint):
    [stimulus] = read_sentences([Cell(joint.join(words))], ENGLISH)
    assert stimulus.notes or stimulus.item.notes or (stimulus.item.verb and stimulus.item.noun)


def test_the_chart_finds_the_cheapest_reading():
    grammar = read_grammar("S = a:Thing.{n} v.{n} o:n.sg*\nThing.{n} = n.{n} | n.sg n.{n} +1")
    words = [{"n.sg": 0}, {"n.pl": 0, "v.sg": 1.5}, {"v.pl": 0, "n.sg": 0}]
    cost, parts = Chart(grammar, words).cheapest("S")
    assert cost == pytest.approx(1, abs=0.1)
    assert [(part.label, part.symbol, part.stop) for part in parts] == [
        ("a", "Thing.pl", 2),
        ("", "v.pl", 3),
    ]
