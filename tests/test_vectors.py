import gzip

import numpy as np
import pytest
from corpora import conllu, svo
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import verbfit
from verbfit import OptionError, TableError
from verbfit.corpus.run.reader import Corpus
from verbfit.spaces.embedding.recipes import SPACES
from verbfit.spaces.embedding.text import Text
from verbfit.spaces.files import read_vectors, write_vectors
from verbfit.spaces.outside import open_space


def read(path, content):
    path.write_bytes(content)
    return {key: vector.tolist() for key, vector in read_vectors(path)}


@pytest.mark.parametrize("header", [b"", b"4 2\n", b"\xef\xbb\xbf4 2\r\n"])
def test_text_files_are_read_whole(tmp_path, header):
    content = header + b"route 66 1 2 \n3 3 4\r\nnan 5 6\n. . . 7 8e0"
    wanted = {"route 66": [1, 2], "3": [3, 4], "nan": [5, 6], ". . .": [7, 8]}
    assert read(tmp_path / "v.txt", content) == wanted
    assert read(tmp_path / "v.txt.gz", gzip.compress(content)) == wanted


def test_a_key_that_is_not_utf8_is_reported(tmp_path, caplog):
    assert read(tmp_path / "v.vec", b"2 2\ncaf\xe9 1 2\ntea 3 4\n") == {"tea": [3, 4]}
    assert "1 keys that are not UTF-8 (first: line 2)" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"3 2\na 1 2\nb 3 4\n", "2 of the 3 vectors"),
        (b"a 1 2\nb 3 4\nc 5", "line 3: expected a word and 2 numbers"),
        (b"a 1 2\nb 3 nan\n", "line 2.*not a finite number"),
        (b"1 4\na \x01\x02\x03", "cut short"),
        (b"\xba\x16O/\x0c\0\0\0", "fastText .bin"),
        (b"verb,noun\n", "not a vector file"),
        (b"", "not a vector file"),
    ],
)
def test_bad_files(tmp_path, content, message):
    with pytest.raises(TableError, match=message):
        read(tmp_path / "v", content)


@given(arrays(np.float32, (3, 4), elements=st.floats(-9, 9, width=32)), st.booleans())
def test_vectors_survive_writing_and_reading(tmp_path_factory, vectors, binary):
    write_vectors(
        path := tmp_path_factory.getbasetemp() / "v", ["é", "null", '"'], vectors, binary=binary
    )
    assert read(path, path.read_bytes()) == dict(
        zip(["é", "null", '"'], vectors.tolist(), strict=True)
    )


@pytest.mark.parametrize(
    "name", ["glove_noheader.txt", "fasttext_ru.vec", "w2v_text.txt", "w2v_binary.bin"]
)
def test_real_files_read_as_gensim_reads_them(formats, name):
    load = pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format
    peer = load(formats / "vectors" / name, binary=name.endswith("bin"), no_header="glove" in name)
    keys, vectors = zip(*read_vectors(formats / "vectors" / name), strict=True)
    assert list(keys) == peer.index_to_key
    assert np.array_equal(vectors, peer.vectors)


def test_the_best_key_for_a_noun_is_taken(tiny, tmp_path):
    (tmp_path / "v").write_text(
        "Cat 1 0\ncat 2 0\nfish 1 0\nfish-n 3 0\nfish-v 4 0\nDog 5 0\nman 0 0\n"
    )
    space, nouns = open_space(tiny.counts, tmp_path / "v"), tiny.counts.index("noun")
    assert [space.lengths[nouns[noun]] for noun in ("cat", "fish", "dog", "man")] == [2, 3, 5, 0]
    (tmp_path / "v").write_text("cat 7 0\n")
    assert open_space(tiny.counts, tmp_path / "v").lengths[nouns["cat"]] == 7


def test_a_spacy_pipeline(tiny, tmp_path):
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.to_disk(tmp_path / "empty")
    with pytest.raises(OptionError, match="no word vectors"):
        open_space(tiny.counts, tmp_path / "empty")
    nlp.vocab.set_vector("cat", np.array([3, 4], np.float32))
    nlp.to_disk(tmp_path / "full")
    assert open_space(tiny.counts, tmp_path / "full").lengths[tiny.counts.index("noun")["cat"]] == 5


def test_contexts_on_paper(tmp_path):
    (tmp_path / "a.conllu").write_text(
        conllu(*[svo("cat", "eat", "fish")] * 2, svo("dog", "eat", "fish"))
    )
    text = Text(Corpus(tmp_path), tmp_path, min_count=1, jobs=1)
    assert text.keys == ["eat-v", "fish-n", "cat-n", "dog-n"]
    assert text.windows(1, 3).toarray().tolist() == [[0, 3, 2], [3, 0, 0], [2, 0, 0], [1, 0, 0]]
    # Three contexts occur three times: agent of eat, patient of eat, and having fish as patient.
    assert sorted(text.dependencies(3).toarray().T.tolist()) == [
        [0, 0, 2, 1],
        [0, 3, 0, 0],
        [3, 0, 0, 0],
    ]


@pytest.fixture(scope="module")
def topics(tmp_path_factory):
    """Five topics with words of their own."""
    rng, path = np.random.default_rng(0), tmp_path_factory.mktemp("topics") / "a.conllu"
    draws = zip(rng.choice(list("abcde"), 9000), rng.integers(0, 12, (9000, 3)), strict=True)
    path.write_text(conllu(*(svo(f"{t}{s}", f"{t}{v}", f"{t}{o}") for t, (s, v, o) in draws)))
    return path


@pytest.mark.parametrize("space", SPACES)
def test_every_space_finds_the_topics_and_is_seeded(topics, tmp_path, space):
    def train(seed):
        [path] = verbfit.embed(
            topics, tmp_path, space, dimensions=10, context_scale=0.01, seed=seed, jobs=1
        )
        return {key: v / np.linalg.norm(v) for key, v in read_vectors(path) if key.endswith("-n")}

    first = train(1)
    for key, vector in first.items():
        nearest = sorted(first, key=lambda other: -first[other] @ vector)[:4]
        assert {other[0] for other in nearest} == {key[0]}
    assert np.array_equal(train(1)["a0-n"], first["a0-n"])


def test_embed_then_measure(run, topics, tmp_path):
    assert (
        "Lower --context-scale"
        in run("embed", topics, "-o", tmp_path / "s", "--space", "svd.synt.c1000").err
    )
    assert not run("embed", topics, "-o", tmp_path / "s").failed
    model = verbfit.build(topics, tmp_path / "model")
    [row] = model.selectivity("a1", "patient", vectors=tmp_path / "s").to_dicts()
    assert row["density"] > 0.2
    assert "vectors:svd.w2-" in row["signature"]
    (tmp_path / "svd.w2.bin").write_text("mine")
    assert "as verbfit wrote it" in run("embed", topics, "-o", tmp_path).err
