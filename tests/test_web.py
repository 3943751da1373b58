"""The page, as served by the real command, in a real browser."""

import http.client
import io
import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import openpyxl
import polars as pl
import pytest
from conftest import ROOT
from corpora import conllu, svo

SCRIPT = "<script>document.title='x'</script>"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    pytest.importorskip("flask")
    corpus = tmp_path_factory.mktemp("web") / "a.conllu"
    text = conllu(svo("cat", "eat", "meat"), svo("dog", "eat", "meat"))
    corpus.write_text(text.replace("\tdog\tdog", f"\t{SCRIPT}\tdog"))
    command = [sys.executable, "-m", "verbfit", "serve", "--port", "0", "--corpus", corpus]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        yield re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
        server.kill()


@pytest.fixture
def page(browser, address):
    page, faults = browser.new_page(viewport={"width": 360, "height": 700}), []
    page.set_default_timeout(180_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
    page.goto(address)
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not faults
    page.close()


def submit(page, **fields):
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def upload(page, content, name="items.csv"):
    page.click("text=Score a table")
    page.set_input_files("[type=file]", {"name": name, "mimeType": "text/csv", "buffer": content})
    page.click("button")


def test_look_up_by_keyboard_then_explain(page, english):
    page.wait_for_selector("[name=verb]:focus")
    page.keyboard.type("ate")
    submit(page)
    assert (
        page.locator(".bars a").all_inner_texts()
        == english.fillers("eat", "patient")["noun"][:10].to_list()
    )
    assert "agent" in page.inner_text("dl")
    assert "meat" in page.text_content("svg")
    assert "left out in 23%" in page.inner_text(".omission")
    assert "typical" in page.inner_text(".entry")
    page.click(".bars a:text('meat')")
    assert page.inner_text(".score") == f"{english.fit('eat', 'meat', 'patient'):.2f}"
    assert "Baroni" in page.inner_text("main")
    page.click("text=See the sentences")
    assert page.locator("mark").all_inner_texts() == ["eat", "meat"] * 2
    assert SCRIPT in page.inner_text("main")
    assert "a.conllu, line 2" in page.inner_text(".example")


def test_a_passage_is_judged(page, english):
    text = "It was <b>late</b> & dark. The old chef drank the *oven*."
    page.click("text=Try a passage")
    page.fill("textarea", text)
    with page.expect_navigation():
        page.click("button")
    why = english.explain(text)
    assert page.inner_text(".verdict") == why.verdict
    assert page.inner_text(".score") == f"{why.fit:.2f}"
    assert (page.inner_text("mark"), page.input_value("textarea")) == ("oven", text)
    assert "chef" in page.inner_text("[aria-label='Words that moved it']")


def test_comparison(page):
    submit(page, verb="eat", other="make")
    narrow, wide = map(float, page.locator(".card > p > strong").all_inner_texts())
    assert narrow > wide
    assert "decision" in page.text_content("svg")


def test_an_unknown_word_is_shown_as_text(page):
    submit(page, verb="devuor")
    assert "Did you mean: devour" in page.inner_text("[role=alert]")
    submit(page, verb='">' + SCRIPT)
    assert SCRIPT in page.inner_text("[role=alert]")
    assert page.locator("main script").count() == 0


def test_upload_and_download(page, english):
    example = ROOT / "examples" / "stimuli.csv"
    upload(page, example.read_bytes().replace(b"unlikely", SCRIPT.encode()).replace(b"03", b"=1+1"))
    assert SCRIPT in page.inner_text("[aria-label='Scored rows']")
    assert "violation" in page.text_content("svg")
    assert page.locator("main script").count() == 0

    def download(name):
        with page.expect_download() as started:
            page.click(f"text={name}")
        return io.BytesIO(started.value.path().read_bytes())

    assert pl.read_csv(download("scores.csv"))["fit"].to_list() == pytest.approx(
        english.score(example)["fit"].to_list()
    )
    cell = openpyxl.load_workbook(download("scores.xlsx")).active["A10"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_rows_are_sorted_and_filtered(page):
    upload(page, (ROOT / "examples" / "stimuli.csv").read_bytes())
    assert "labelled by a language model" in page.inner_text(".methods")

    def column(place):
        return page.locator(f".sortable tbody tr:visible td:nth-child({place})").all_inner_texts()

    for descending in (False, True):
        page.click(".sortable th button:text-is('fit')")
        values = list(map(float, column(6)))
        assert values == sorted(values, reverse=descending)
    page.select_option("[aria-label=Verdict]", "violation")
    assert column(7) == ["violation"] * 3
    page.fill("[type=search]", "an idea")
    assert column(5) == ["rumour"]


def test_suggestions_are_rejected_and_redrawn(page):
    page.click("text=Make items")
    submit(page, verbs="peel, hire, pour")
    first = page.locator("mark").all_inner_texts()
    page.check(f"[aria-label='Reject {first[4]}']")
    with page.expect_navigation():
        page.click("text=Redraw the ticked")
    second = page.locator("mark").all_inner_texts()
    assert [place for place in range(9) if first[place] != second[place]] == [4]


def test_a_dropped_file(page):
    page.click("text=Score a table")
    page.wait_for_selector(".drop")
    page.wait_for_load_state()
    files = page.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["verb;object\\neat;soup"], "a.csv"));
            return transfer;
        }"""
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": files})
    assert "soup" in page.inner_text("[aria-label='Scored rows']")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"word,noun\neat,fish\n", "no column 'verb'"),
        (b"\0\1\2", "not plain text"),
        (b"x" * (6 << 20), "over 5 MB"),
    ],
    ids=["columns", "binary", "large"],
)
def test_a_bad_file(page, content, message):
    upload(page, content)
    assert message in page.inner_text(".error")


def status(address, path, method="GET", body=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=180)
    connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
    with connection.getresponse() as response:
        return response.status


def test_guards(address):
    assert status(address, "/explain", Host="localhost") == 200
    assert status(address, "/explain", Host="verbfit.example") == 400
    assert status(address, "/score", "POST", Origin="http://verbfit.example") == 403
    # Refused on its stated length, before any of it is sent.
    assert status(address, "/score", "POST", Content_Length=str(1 << 30)) == 413
    assert status(address, "/static/../app.py") == status(address, "/download/x/scores.csv") == 404
    form = {"Content_Type": "application/x-www-form-urlencoded"}
    assert status(address, "/score", "POST", f"table={ROOT}/examples/stimuli.csv", **form) == 400
