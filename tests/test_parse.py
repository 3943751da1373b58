import gzip

import conllu
import pytest
from corpora import arcs
from hypothesis import given
from hypothesis import strategies as st

import verbfit
from verbfit._util.files import read_checked, write_checked
from verbfit.corpus.raw import parsing
from verbfit.corpus.read import sources

TEXT = (
    "\ufeffThe  hungry\tcat ate\r\nthe fish.\u00a0 She gave up hope.\r\n\r\n \r\nA title\r\n\r\n"
    "The car was stolen by a thief.\n"
)


@given(st.text(" \t\n\r\u00a0\u2028aB.", max_size=60), st.booleans())
def test_passages_keep_every_word_and_no_other_space(text, lines):
    found = list(parsing.passages(text, lines=lines))
    assert " ".join(found).split(" ") == (text.split() or [""])


def test_a_long_text_is_cut_between_sentences():
    found = list(parsing.passages("A line that\nwraps here.\n" * 500, lines=False))
    assert len(found) > 5
    assert all(passage.endswith("here.") for passage in found)
    assert max(map(len, parsing.passages("word " * 20_000, lines=False))) <= 20_000


@pytest.mark.usefixtures("pipeline")
def test_parse_then_build_equals_build_from_text(tmp_path):
    (tmp_path / "a.txt").write_bytes(TEXT.encode())
    path = verbfit.parse(tmp_path / "a.txt", tmp_path / "parsed", jobs=1)
    sentences = conllu.parse(gzip.decompress(path.read_bytes()).decode())
    assert [token["form"] for token in sentences[0]] == "The hungry cat ate the fish .".split()
    assert len(sentences) == 4

    direct = arcs(verbfit.build(tmp_path / "a.txt", tmp_path / "a", min_count=1, jobs=1))
    assert direct == arcs(verbfit.build(tmp_path / "parsed", tmp_path / "b", min_count=1))
    assert {
        ("eat", "patient", "fish"),
        ("give up", "patient", "hope"),
        ("steal", "agent", "thief"),
    } <= direct.keys()
    with pytest.raises(verbfit.TableError, match="--force"):
        verbfit.parse(tmp_path / "a.txt", tmp_path / "a.txt")


@pytest.mark.usefixtures("pipeline")
def test_parse_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "TEXT_SHARD_BYTES", 200)
    monkeypatch.setattr(sources, "_SAMPLE_BYTES", 100)
    good = b"The cat ate the fish.\n" * 40
    (tmp_path / "a.txt").write_bytes(good + b"Caf\xe9.\n")
    with pytest.raises(verbfit.CorpusError, match="a.txt, line 41.*--encoding"):
        verbfit.parse(tmp_path / "a.txt", tmp_path / "a.conllu.gz", jobs=1)

    # A mark in a finished shard shows that it is not parsed again; a damaged one is.
    shard, damaged, *_ = sorted(
        tmp_path.rglob("shards/*"), key=lambda path: path.stat().st_mtime_ns
    )
    write_checked(shard, gzip.compress(b"# kept\n") + read_checked(shard))
    damaged.write_bytes(damaged.read_bytes()[:-20])
    (tmp_path / "a.txt").write_bytes(good)
    text = gzip.decompress(
        verbfit.parse(tmp_path / "a.txt", tmp_path / "a.conllu.gz", jobs=2).read_bytes()
    )
    assert (text.count(b"# kept"), text.count(b"\tfish\tfish\t")) == (1, 40)
    assert {path.name for path in tmp_path.iterdir()} == {"a.txt", "a.conllu.gz"}


@pytest.mark.usefixtures("pipeline")
def test_a_missing_pipeline(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    with pytest.raises(verbfit.OptionError, match="spacy download xx_none"):
        verbfit.parse(tmp_path / "a.txt", tmp_path / "out", pipeline="xx_none")
