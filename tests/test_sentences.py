import pytest

import verbfit
from verbfit.measures.events import Item
from verbfit.measures.language_model import sentence_for


@pytest.mark.usefixtures("pipeline")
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


@pytest.mark.usefixtures("pipeline")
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
    assert table["note"][2] == "found no verb with an argument"
    assert table["vf1"][4] < 0.5 < table["vf1"][0]
    assert "pipeline:en_core_web_sm" in table["signature"][0]


@pytest.mark.parametrize(
    ("item", "text"),
    [
        (Item("ate", "patient", "pizza"), "They ate the pizza"),
        (Item("eat", "agent", "John", (("patient", "a pie"),)), "A pie was eaten by John"),
        (Item("cut", "instrument", "saw", (("agent", "she"),)), "She cut it with the saw"),
        (Item("give up", "prep:at", "dawn"), "They gave up at the dawn"),
    ],
)
def test_a_row_as_a_sentence(item, text):
    assert sentence_for(item) == (text, len(text) - len(item.noun), len(text))


@pytest.fixture(scope="module")
def speller(tmp_path_factory):
    """A tiny language model that splits every word into letters."""
    transformers = pytest.importorskip("transformers", reason='needs: pip install ".[lm]"')
    import tokenizers
    import torch

    vocabulary = {piece: n for n, piece in enumerate(["<s>", *map(chr, range(32, 127))])}
    letters = tokenizers.Tokenizer(tokenizers.models.BPE(vocabulary, []))
    torch.manual_seed(0)
    config = transformers.GPT2Config(
        vocab_size=96, n_positions=64, n_embd=8, n_layer=1, n_head=1, bos_token_id=0, eos_token_id=0
    )
    model, folder = transformers.GPT2LMHeadModel(config).eval(), tmp_path_factory.mktemp("lm")
    model.save_pretrained(folder)
    transformers.PreTrainedTokenizerFast(tokenizer_object=letters, bos_token="<s>").save_pretrained(
        folder
    )

    def log_probability(before, word):
        total, ids = 0, [0, *map(vocabulary.get, before)]
        for letter in word:
            total += (
                model(torch.tensor([ids])).logits[0, -1].log_softmax(0)[vocabulary[letter]].item()
            )
            ids.append(vocabulary[letter])
        return total

    return str(folder), log_probability


def test_a_word_in_pieces_gets_one_score(tiny, speller):
    name, slow = speller
    table = tiny.score(
        {"verb": ["eat"] * 4, "object": ["fish", "flurble", "", "x" * 80]}, "lm", lm=name
    )
    assert table["lm"].to_list() == pytest.approx(
        [slow("They ate the ", "fish"), slow("They ate the ", "flurble"), None, None], abs=1e-4
    )
    assert tiny.fit("eat", "fish", "patient", method="blend", lm=name) < tiny.fit(
        "eat", "fish", "patient"
    )
    with pytest.raises(verbfit.OptionError, match="Cannot load the language model"):
        tiny.fit("eat", "fish", "patient", method="lm", lm=name + "/config.json/none")


@pytest.mark.usefixtures("pipeline")
def test_a_language_model_on_sentences(tiny, speller):
    name, slow = speller
    table = tiny.score({"sentence": ["Cats eat *fish* now.", "Oh dear!"]}, "lm", lm=name)
    assert table["lm"].to_list() == pytest.approx(
        [slow("Cats eat ", "fish"), slow("", "Oh dear!")], abs=1e-4
    )
