"""A model is ready when it is built, and nothing that is read back is trusted unseen."""

import gzip
import json
import os
import random
import shutil
import zipfile

import numpy as np
import pytest
from conftest import ROOT
from corpora import NOUNS, VERBS, arcs, build, conllu, random_sentences
from hypothesis import given
from hypothesis import strategies as st
from test_build import CAT, CAT_ARCS

import verbfit
from verbfit import ModelError
from verbfit._util import sparse
from verbfit.corpus.read import sources
from verbfit.spaces import derivation, links
from verbfit.store import cache

TEXT = conllu(*random_sentences(0, 1500))
ROWS = {"subject": NOUNS[:10], "verb": VERBS, "object": NOUNS[10:20]}
RELEASED = ROOT / "tests" / "models"


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("VERBFIT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[random.Random(0).randrange(len(data) // 2, len(data))] ^= 4
    path.write_bytes(data)


def test_a_ready_model_derives_nothing(small, english, own_cache, monkeypatch):
    monkeypatch.setattr("verbfit.store.derived.to_parquet", None)
    for folder in (small.counts.folder, english.counts.folder):
        model = verbfit.load(folder)
        assert model.info()["ready"]
        assert 0 < model.fit("eating", "kitchens", "location", {"agent": "cats"}) < 1
    assert not own_cache.exists()


def test_counts_alone_give_the_same_on_first_use(small, tmp_path, own_cache):
    model = build(tmp_path, TEXT, counts_only=True)
    assert not model.info()["ready"]
    assert not list(model.counts.folder.glob("vectors*"))
    assert model.score(ROWS).equals(small.score(ROWS))
    assert model.info()["cache_bytes"] > 0


def test_counts_alone_need_no_writable_cache(small, tmp_path, own_cache):
    own_cache.write_text("A file is in the way.")
    assert build(tmp_path, TEXT, counts_only=True).score(ROWS).equals(small.score(ROWS))


def test_deriving_depends_on_neither_jobs_nor_memory(tmp_path, small, monkeypatch):
    monkeypatch.setattr(links, "_BLOCK_CELLS", 700)
    roomy = build(tmp_path / "a", TEXT, jobs=2, counts_only=False).score(ROWS)
    assert (
        build(tmp_path / "b", TEXT, jobs=1, memory="8KB", counts_only=False)
        .score(ROWS)
        .equals(roomy)
    )
    assert roomy["fit"].to_list() == pytest.approx(small.score(ROWS)["fit"].to_list(), abs=1e-3)


def test_the_signature_covers_what_is_derived(tmp_path, small, monkeypatch):
    monkeypatch.setattr(derivation, "DIMENSIONS", 5)
    other = build(tmp_path, TEXT, counts_only=False)
    assert other.counts.identity == small.counts.identity
    assert other.score(ROWS)["signature"][0] != small.score(ROWS)["signature"][0]


def test_a_damaged_derived_table_is_refused(tmp_path):
    folder = build(tmp_path, TEXT, counts_only=False).counts.folder
    flip_a_bit(next(folder.glob("vectors-*")))
    with pytest.raises(ModelError, match="vectors-.*checksum"):
        verbfit.load(folder).score(ROWS)


@pytest.mark.parametrize("damage", [flip_a_bit, lambda path: path.write_bytes(b""), "swap"])
def test_a_damaged_cache_changes_no_score(tmp_path, own_cache, damage):
    folder, methods = build(tmp_path, TEXT, counts_only=True).counts.folder, ["vf1", "bl2010"]
    sound = verbfit.load(folder).score(ROWS, methods)
    files = sorted(own_cache.glob("derived/*/*"))
    assert len(files) > 10
    for path in files:
        shutil.copyfile(files[files[0] == path], path) if damage == "swap" else damage(path)
    assert verbfit.load(folder).score(ROWS, methods).equals(sound)


def test_the_cache_drops_what_is_stale_and_nothing_else(small, own_cache, monkeypatch):
    verbfit.load(small.counts.folder).score(ROWS, "bl2010")
    old, *fresh = own_cache.glob("derived/*/*")
    os.utime(old, (0, 0))
    other_release = own_cache / "derived" / f"{'a' * 12}-{'b' * 16}"
    for folder in (other_release, own_cache / "derived" / "mine"):
        folder.mkdir()
        (folder / "x").write_text("x")
    verbfit.load(small.counts.folder)
    assert set(own_cache.glob("derived/*/*")) == {*fresh, own_cache / "derived" / "mine" / "x"}
    monkeypatch.setattr(cache, "MAX_BYTES", 0)
    assert verbfit.load(small.counts.folder).info()["cache_bytes"] == 1


def test_a_damaged_shard_is_counted_again(tmp_path, small, monkeypatch):
    monkeypatch.setattr(sources, "SHARD_BYTES", 30_000)
    monkeypatch.setattr(sources, "_SAMPLE_BYTES", 1000)
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr("verbfit.corpus.run.counting.merge", None)
        build(tmp_path, TEXT)
    shards = list(tmp_path.rglob("shards/*"))
    assert len(shards) > 3
    for shard in shards[::2]:
        flip_a_bit(shard)
    assert build(tmp_path, TEXT).counts.identity == small.counts.identity


@pytest.mark.parametrize("length", [0, 9, 200])
def test_a_model_with_a_cut_off_manifest_is_built_over(tmp_path, length):
    folder = build(tmp_path, CAT + CAT).counts.folder
    files = len(list(folder.iterdir()))
    os.truncate(folder / "manifest.json", length)
    with pytest.raises(ModelError, match="damaged"):
        verbfit.load(folder)
    assert arcs(build(tmp_path, CAT)) == CAT_ARCS
    assert len(list(folder.iterdir())) == files


@pytest.mark.parametrize("version", [1, 2])
def test_an_edited_language_makes_another_signature(tmp_path, version):
    folder = shutil.copytree(RELEASED / f"format-{version}", tmp_path / "m")
    before = verbfit.load(folder).info()["signature"]
    edit_manifest(folder, language="de")
    edited = verbfit.load(folder)
    assert edited.info()["signature"] != before
    least = edited.info()["min_count"]
    german = verbfit.build(RELEASED / "format-1", tmp_path / "de", min_count=least, language="de")
    assert edited.score(ROWS).equals(german.score(ROWS))


def test_any_other_edit_of_the_manifest_is_damage(tmp_path):
    edit_manifest(folder := build(tmp_path, CAT).counts.folder, tokens=10**6)
    with pytest.raises(ModelError, match="manifest.json does not match its checksum"):
        verbfit.load(folder)


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_model_opens_whole_and_merges(tmp_path, tiny, version):
    """Released formats must open for ever, so these folders are never made again."""
    stored = verbfit.load(RELEASED / f"format-{version}")
    assert (stored.info()["tokens"], stored.info()["format_version"]) == (30, version)
    fresh = verbfit.build(tiny.counts.folder, tmp_path / "f", min_count=stored.info()["min_count"])
    assert stored.counts.identity == stored.counts.manifest.identity == fresh.counts.identity
    assert arcs(stored) == arcs(fresh)
    wanted = fresh.fit("eat", "fish", "patient")
    assert stored.fit("eat", "fish", "patient") == pytest.approx(wanted, abs=1e-3)
    new = build(tmp_path, CAT)
    merged = verbfit.build([stored.counts.folder, new.counts.folder], tmp_path / "m", min_count=1)
    assert arcs(merged) == arcs(tiny) + arcs(new)


def test_the_bundled_model_keeps_its_identity_and_its_size(english):
    assert english.counts.identity == "40e4db71e58c"
    files = filter(os.path.isfile, english.counts.folder.parent.rglob("*"))
    assert sum(map(os.path.getsize, files)) <= 140_000_000


def test_copies_of_a_file_are_counted_once(tmp_path, caplog):
    (corpus := tmp_path / "corpus").mkdir()
    for name, text in {"a": TEXT, "copy": TEXT, "longer": TEXT + CAT}.items():
        (corpus / f"{name}.conllu").write_text(text)
    (corpus / "b.conllu.gz").write_bytes(gzip.compress(TEXT.encode()))
    with zipfile.ZipFile(corpus / "c.zip", "w") as archive:
        archive.writestr("c.conllu", TEXT)
    model = verbfit.build(corpus, tmp_path / "m", min_count=1, counts_only=True)
    assert model.info()["sentences"] == 2 * 1500 + 1
    assert caplog.text.count(f"is a copy of {corpus / 'a.conllu'}") == 3


def test_copies_of_counts_are_counted_once(tiny, tmp_path, caplog):
    copy = shutil.copytree(tiny.counts.folder, tmp_path / "copy")
    for name in ("a.csv", "b.csv"):
        tiny.export(tmp_path / name)
    for twice in ([tiny.counts.folder, copy], str(tmp_path / "*.csv")):
        assert arcs(verbfit.build(twice, tmp_path / "m", min_count=1)) == arcs(tiny)
    assert caplog.text.count("counted once") == 2


@pytest.mark.parametrize("cut", [2, 3, 9, 30])
def test_a_file_cut_inside_a_line_is_reported(tmp_path, caplog, cut):
    build(tmp_path, CAT * 2)
    assert "cut short" not in caplog.text
    build(tmp_path, (CAT * 2)[:-cut])
    assert "corpus.conllu, line 7: the file ends inside this line" in caplog.text


@given(st.integers(0, 99), st.integers(1, 6))
def test_the_top_cells_are_those_of_a_full_sort(seed, k):
    rng = np.random.default_rng(seed)
    dense = rng.integers(0, 4, (5, 8)) * (1 + 1e-12 * rng.integers(0, 2, (5, 8)))
    ties = rng.permutation(8)
    for row, found in zip(
        dense, sparse.top(sparse.csr_array(dense), k, ties).toarray(), strict=True
    ):
        best = np.isin(np.arange(8), np.lexsort((ties, -row))[:k])
        assert np.array_equal(found, row * best)
        assert np.array_equal(sparse.highest(row, k, ties), best)
