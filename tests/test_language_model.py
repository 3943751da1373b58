"""`lm`, on tiny models that are made here, against the formula taken one piece at a time."""

import json
import math

import pytest

import verbfit
from verbfit.measures.causal import open_model
from verbfit.measures.language_model import sentence_for
from verbfit.reading.stimulus import Item, Text

transformers = pytest.importorskip("transformers", reason='needs: pip install ".[lm]"')
LETTERS = ["<s>", *map(chr, range(32, 127))]
SMALL = {"vocab_size": 400, "hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}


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


def save(folder, model=None, **tokens):
    """A model whose tokenizer splits every word into letters, and has a piece for the space."""
    import tokenizers
    import torch

    torch.manual_seed(0)
    config = transformers.GPT2Config(
        n_positions=64, bos_token_id=0, eos_token_id=0, initializer_range=1.0, **SMALL
    )
    model = (model or transformers.GPT2LMHeadModel(config)).eval()
    model.save_pretrained(folder)
    letters = tokenizers.Tokenizer(tokenizers.models.BPE({p: n for n, p in enumerate(LETTERS)}, []))
    transformers.PreTrainedTokenizerFast(tokenizer_object=letters, **tokens).save_pretrained(folder)
    return model


def chances(model, ids):
    import torch

    return model(torch.tensor([ids])).logits[0, -1].softmax(0).tolist()


def literal(model, before, word, *, start=True, ends=True):
    """The word's pieces, times the chance that a word begins after it, over that before it."""
    ids, total = [0] * start + list(map(LETTERS.index, before)), 0
    boundaries = [LETTERS.index(" "), *[0] * start]
    at_boundary = sum(chances(model, ids)[n] for n in boundaries)
    total -= math.log(at_boundary if word[0] == " " else 1 - at_boundary)
    for piece in map(LETTERS.index, word):
        total += math.log(chances(model, ids)[piece])
        ids.append(piece)
    return total + ends * math.log(sum(chances(model, ids)[n] for n in boundaries))


@pytest.fixture(scope="module")
def speller(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lm")
    return str(folder), save(folder, bos_token="<s>", eos_token="<s>")


def test_a_word_in_pieces_gets_one_score(tiny, speller):
    name, model = speller
    words = {"verb": ["eat"] * 4, "object": ["fish", "flurble", "", "x" * 80]}
    assert tiny.score(words, "lm", lm=name)["lm"].to_list() == pytest.approx(
        [*(literal(model, "They ate the", w) for w in (" fish", " flurble")), None, None], abs=1e-3
    )
    assert tiny.fit("eat", "fish", "patient", method="blend", lm=name) < tiny.fit(
        "eat", "fish", "patient"
    )
    with pytest.raises(verbfit.OptionError, match="Cannot load the language model"):
        tiny.fit("eat", "fish", "patient", method="lm", lm=name + "/config.json/none")


@pytest.mark.usefixtures("pipeline")
def test_sentences(tiny, speller):
    name, model = speller
    sentences = ["Cats eat *fish* now.", "Cats <b>eat</b> | *fish*.", "Oh dear!"]
    expected = [literal(model, "Cats eat", " fish", ends=ends) for ends in (True, False)]
    assert tiny.score({"sentence": sentences}, "lm", lm=name)["lm"].to_list() == pytest.approx(
        [*expected, literal(model, "", "Oh dear!")], abs=1e-3
    )


def test_with_no_start_token(tmp_path):
    model = save(tmp_path)
    found = open_model(str(tmp_path)).log_probabilities(
        [Text("We eat", 3, 6), Text("We eat", 0, 2)]
    )
    assert found == pytest.approx([literal(model, "We", " eat", start=False), None], abs=1e-3)


def test_a_slow_tokenizer(tmp_path):
    model = save(tmp_path)
    for path in tmp_path.glob("tokenizer*"):
        path.unlink()
    transformers.ByT5Tokenizer().save_pretrained(tmp_path)
    assert not transformers.AutoTokenizer.from_pretrained(tmp_path).is_fast
    # Its pieces are bytes, after three special ones; the second of those ends a text.
    ids = [1, *(byte + 3 for byte in b"A b")]
    boundary = [sum(chances(model, ids[:n])[p] for p in (1, ids[2])) for n in (2, 4)]
    expected = chances(model, ids[:2])[ids[2]] * chances(model, ids[:3])[ids[3]]
    assert open_model(str(tmp_path)).log_probabilities([Text("A b", 2, 3)]) == pytest.approx(
        [math.log(expected * boundary[1] / boundary[0])], abs=1e-3
    )


def test_a_model_is_causal_by_what_it_does_not_by_its_name(tmp_path):
    bert = transformers.BertConfig(intermediate_size=8, initializer_range=1.0, **SMALL)
    save(tmp_path / "masked", transformers.BertLMHeadModel(bert))
    with pytest.raises(verbfit.OptionError, match="not a causal"):
        open_model(str(tmp_path / "masked"))
    save(tmp_path / "causal")
    config = json.loads((path := tmp_path / "causal" / "config.json").read_text())
    path.write_text(json.dumps(config | {"architectures": ["GPT2Model"]}))
    assert open_model(str(tmp_path / "causal")).log_probabilities([Text("a b", 2, 3)])[0] < 0


def test_the_signature_names_the_weights(tiny, tmp_path, monkeypatch):
    def signature(name):
        return tiny.fit("eat", "fish", "patient", method="lm", lm=name).signature

    save(tmp_path)
    first = signature(str(tmp_path))
    save(tmp_path, bos_token="<s>")
    assert first != signature(str(tmp_path))

    commits = {"v1": "a" * 40, "main": "b" * 40}
    (repository := tmp_path / "hub" / "models--us--lm" / "refs").mkdir(parents=True)
    for revision, commit in commits.items():
        (repository / revision).write_text(commit)
        save(
            repository.parent / "snapshots" / commit,
            **{"bos_token": "<s>"} if revision == "v1" else {},
        )
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert "|lm:us/lm@aaaaaaaa|" in signature("us/lm@v1")
    assert "|lm:us/lm@bbbbbbbb|" in signature("us/lm")
    assert [open_model(name).has_start for name in ("us/lm@v1", "us/lm")] == [True, False]
