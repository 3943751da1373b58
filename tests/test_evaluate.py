import hashlib
import http.server
import threading

import polars as pl
import pytest
from scipy.stats import spearmanr

import verbfit
from verbfit import OptionError, TableError
from verbfit.evaluation import registry

RATINGS = "verb;role;noun;Rating;mine\n" + "".join(
    f"{verb};patient;{noun};{(7 * n + v) % 5},5;{n}\n"
    for v, verb in enumerate("eat cut read see make drink".split())
    for n, noun in enumerate("fish book rope wine unicorn".split())
)


@pytest.fixture
def evaluate(small, tmp_path):
    def evaluate(text, *args, **options):
        (tmp_path / "data.csv").write_text(text)
        return small.evaluate(tmp_path / "data.csv", *args, **options)

    return evaluate


def test_ratings_are_compared_on_shared_items(evaluate):
    rows = evaluate(RATINGS, "bl2010", rows=True).drop_nulls("bl2010")
    gold = rows["Rating"].str.replace(",", ".").cast(float)
    ours, theirs = evaluate(RATINGS, "bl2010", column="mine").to_dicts()
    assert ours["value"] == pytest.approx(spearmanr(rows["bl2010"], gold).statistic)
    assert theirs["value"] == pytest.approx(spearmanr(rows["mine"].cast(float), gold).statistic)
    assert [(r["items"], r["total"], r["coverage"]) for r in (ours, theirs)] == [
        (24, 30, 0.8),
        (24, 30, 1),
    ]
    assert theirs["difference"] == pytest.approx(theirs["value"] - ours["value"])
    assert ours["low"] < ours["value"] < ours["high"]
    assert "noun frequency" in ours["note"]


def test_results_do_not_depend_on_row_order(evaluate):
    header, *rows = RATINGS.splitlines(keepends=True)
    backwards = evaluate("".join([header, *rows[::-1]])).row(0, named=True)
    assert backwards == pytest.approx(evaluate(RATINGS).row(0, named=True))


def test_triplets_on_paper(evaluate):
    # A hit, a tie, a miss, and one with a missing score.
    scores = [(3, 2, 1), (3, 1, 1), (1, 3, 2), (3, "NA", 1)]
    text = "item,condition,lm\n" + "".join(
        f"{item},{condition},{score}\n"
        for item, three in enumerate(scores)
        for condition, score in zip(["good", "odd", "Violation"], three, strict=True)
    )
    [row] = evaluate(text, column="lm").to_dicts()
    assert (row["hits"], row["items"], row["total"], row["chance"]) == (
        1,
        3,
        4,
        pytest.approx(1 / 3),
    )
    assert row["note"].endswith("not by ratings; too few verbs or items for an interval")
    assert evaluate(text, column="lm", worst="good")["hits"][0] == 1


def test_labels_and_lists_of_verbs(evaluate):
    [row] = evaluate("label,lm\nyes,3\nYes,2\nno,2\nNO,1\n,9\n", column="lm").to_dicts()
    assert (row["metric"], row["value"], row["total"]) == ("auc", 3.5 / 4, 4)
    [row] = evaluate("verb,label\neat,1\ncut,0\nsee,1\n", role="patient").to_dicts()
    assert (row["method"], row["items"]) == ("density", 3)
    assert "verb rarity" in row["note"]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("rating,lm\n1,5\n2,5\n3,5\n", "the scores are all the same"),
        ("label,lm\nyes,1\nyes,2\nno,\n", "only one class"),
        ("rating,lm\n4,1\n4,2\n", "only one rating"),
        ("rating,lm\n3,\n2,\n", "no item could be scored"),
        ("item,condition,lm\n1,good,2\n1,bad,2\n", "never differ within an item"),
    ],
)
def test_degenerate_data_give_a_message(evaluate, text, note):
    [row] = evaluate(text, column="lm").to_dicts()
    assert row["value"] is None
    assert note in row["note"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rating,lm\n1,1\nhigh,2\n3,1\n", "line 3: 'high'"),
        ("rating;lm\n1.5;1\n1,200.5;2\n", "line 3.*thousands"),
        ("rating;lm\n950;1\n1,200;2\n", "line 3.*decimals or thousands"),
        ("x,lm\n1,2\n", "--gold"),
        ("rating,label,lm\n1,2,3\n", "rating or label.*--gold"),
        ("item,condition,lm\n1,a,1\n1,b,2\n", "--worst.*a, b"),
        ("item,condition,lm\n1,good,1\n1,bad,2\n2,good,1\n", "line 4: item '2'"),
        ("condition,lm\ngood,1\nbad,2\n", "no column 'item'"),
    ],
)
def test_bad_tables(evaluate, text, message):
    with pytest.raises(TableError, match=message):
        evaluate(text, column="lm")


def test_wrong_names(small):
    with pytest.raises(OptionError, match="neither a file nor one of: warren2015"):
        small.evaluate("warren")
    with pytest.raises(OptionError, match="takes other methods"):
        small.evaluate("warren2015", "sps")


def test_own_scores_on_a_known_dataset(english):
    rows = english.evaluate("warren2015:same-verb", "bl2010", rows=True)
    ours, mine = english.evaluate(
        rows.with_columns(mine=pl.col("bl2010").sqrt()), "bl2010", column="mine"
    )["hits"]
    assert ours == mine


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A file, and the list of replies that a server on loopback gives for it."""
    content, replies = b"verb,noun\n" * 100, []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = replies.pop(0)
            self.send_response(status)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(body)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(registry, "BASE_URL", f"http://127.0.0.1:{httpd.server_port}/")
        monkeypatch.setenv("VERBFIT_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield (
            registry.File("set/a.csv", "o/r/c/a.csv", hashlib.sha256(content).hexdigest()),
            content,
            replies,
        )
        httpd.shutdown()


def test_a_download_is_checked_and_cached(server, tmp_path):
    file, content, replies = server
    replies += [(200, content[:50]), (200, content.upper()), (404, content)]
    while replies:
        with pytest.raises(TableError, match="Cannot download .*o/r/c/a.csv.* save it as .*a.csv"):
            registry.fetch(file)
        assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    replies.append((200, content))
    assert registry.fetch(file).read_bytes() == registry.fetch(file).read_bytes() == content

    registry.fetch(file).write_bytes(b"damaged since")
    replies.append((200, content))
    assert registry.fetch(file).read_bytes() == content


def test_with_a_data_folder_nothing_is_downloaded(server, tmp_path, monkeypatch):
    file, content, replies = server
    replies.append((200, content))
    monkeypatch.setenv("VERBFIT_DATA", str(tmp_path))
    with pytest.raises(TableError, match="a.csv is missing"):
        registry.fetch(file)
    (tmp_path / "set").mkdir()
    (tmp_path / file.path).write_text("edited")
    with pytest.raises(TableError, match="checksum"):
        registry.fetch(file)
    assert replies


def test_the_papers_floors_on_the_shipped_triples(english):
    [warren] = english.evaluate("warren2015", "cbl2016").filter(dataset="warren2015").to_dicts()
    assert warren["hits"] >= 19
    assert warren["items"] >= 27
    for method in ("bl2010", "cbl2016"):
        assert english.evaluate("pylkkanen2007:first33", method)["hits"][0] >= 21
    [row] = english.evaluate("pylkkanen2007:first33", "bl2010").to_dicts()
    assert row["frequency"] == (row["items"] - 1) / row["items"]


@pytest.mark.usefixtures("local_data")
@pytest.mark.parametrize(
    ("name", "method", "total", "floor"),
    [
        ("pado2007", "bl2010", 414, 0.44),
        ("mcrae1998", "bl2010", 1444, 0.30),
        ("bicknell2010", "cbl2016", 64, 0.5),
        ("dtfit:time", "bl2010", 200, 0),
        ("sp10k:subject", "bl2010", 2000, 0.7),
        ("pep3k", "bl2010", 1531, 0.5),
        ("pisa2020:object", "sps", 99, 0.87),
        ("pisa2020:instrument", "sps", 173, 0.70),
        ("cappelli_thesis:similarity", "sps", 30, 0),
    ],
)
def test_published_data(english, name, method, total, floor):
    [row] = english.evaluate(name, method).to_dicts()
    assert row["total"] == total
    assert row["value"] > floor
    assert row["coverage"] > (0.95 if name.endswith(("2007", "1998")) else 0.8)


def test_the_first_report(english, tmp_path):
    claims = english.reproduce("chersoni2018", tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text()
    assert claims["verdict"][0] == "held"
    assert all(fact in page for fact in ("22/27", "<svg", "model-labelled", "waterbottle"))
    assert "src=" not in page
    assert pl.read_csv(tmp_path / "a_files" / "wilcoxon.csv").height == 12
    english.reproduce("chersoni2018", tmp_path / "a.html")
    assert (tmp_path / "a.html").read_text() == page
    (tmp_path / "a_files" / "conditions.svg").write_text("mine")
    with pytest.raises(TableError, match="--force"):
        english.reproduce("chersoni2018", tmp_path / "a.html")


@pytest.mark.usefixtures("local_data")
def test_the_second_report(english, tmp_path):
    (tmp_path / "<script>.txt").write_text("food 1 0\nmeat 1 1\nwater 0 1\nbook 2 1\n")
    claims = english.reproduce(
        "cappelli2020", tmp_path / "b.html", vectors=tmp_path / "<script>.txt"
    )
    assert claims["verdict"][0] == "held"
    assert pl.read_csv(tmp_path / "b_files" / "grid-objects.csv").height == 2 * 13
    page = (tmp_path / "b.html").read_text()
    assert "&lt;script&gt;" in page
    assert "<script>" not in page


def test_a_report_needs_coverage(tiny, tmp_path):
    with pytest.raises(verbfit.NoScoreError, match="too few items"):
        tiny.reproduce("chersoni2018", tmp_path / "a.html")
