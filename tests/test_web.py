"""The page, as served by the real command, in a real browser."""

import http.client
import io
import re
import subprocess
import sys
from urllib.parse import urlencode, urlsplit

import openpyxl
import polars as pl
import pytest
from conftest import ROOT
from corpora import conllu, svo

FORM = "application/x-www-form-urlencoded"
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
    page.set_default_timeout(90_000)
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
    press(page, "Score")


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
    narrow, wide = map(
        float, page.locator(".verb1, .verb2").locator("> p > strong").all_inner_texts()
    )
    assert "eat is the narrower verb" in page.inner_text(".comparison")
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
    assert "an apostrophe goes before '=1+1'" in page.inner_text(".messages")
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

    for descending in (False, True):
        page.click(".sortable th button:text-is('fit')")
        values = list(map(float, cells(page, "fit")))
        assert values == sorted(values, reverse=descending)
    page.select_option("[aria-label=Verdict]", "violation")
    assert cells(page, "verdict") == ["violation"] * 3
    page.fill("[type=search]", "an idea")
    assert cells(page, "object") == ["rumour"]
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("text=Copy")
    page.wait_for_selector("text=Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith(page.inner_text(".methods"))


def press(page, text):
    with page.expect_navigation():
        page.click(f"button:text('{text}')")


def cells(page, title):
    titles = page.locator(".sortable th").all_inner_texts()
    return page.locator(
        f".sortable tr:visible td:nth-child({titles.index(title) + 1})"
    ).all_inner_texts()


def test_nothing_is_said_only_in_the_terminal(page, address):
    upload(page, b"subject,verb,object\nS1,eat,soup\nS2,eat,idea\n")
    said = page.inner_text(".messages")
    assert "'subject' holds codes" in said
    assert "add agent=subject in the Your headings box" in said
    page.goto(f"{address}/suggest?verbs=peel&role=patient&condition=typical&condition=violation")
    assert "not matched on length" in page.inner_text(".messages")
    page.goto(f"{address}/examples?verb=eat&noun=meat")
    assert "This corpus has 2, and the model counted 573" in page.inner_text(".messages")
    for content in (
        b"a,b\n1,2\n",
        "sentence\nIt is caf\xe9.".encode("cp1252"),
        b"frame\nHe ate ___.",
    ):
        upload(page, content)
        assert "--" not in page.inner_text(".error")


def test_what_is_scored_is_what_was_meant(page):
    upload(page, b"sentence,verb,object\nThe theory sliced the onion.,slice,onion\n")
    assert cells(page, "verdict") == ["violation"]
    upload(page, b"%PDF-1.7\n\xe2\xe3", "items.pdf")
    assert "items.pdf is a PDF" in page.inner_text(".error")

    book = openpyxl.Workbook()
    book.active.title, items = "Codebook", book.create_sheet("Items")
    rows = [
        ["condition", "subject", "verb", "object"],
        ["a", "CEO", "eat", "idea"],
        ["b", "DJ", "eat", "soup"],
    ]
    for row in rows:
        items.append(row)
    for title in rows[0]:
        book.active.append([title, "noun", "verb"])
    book.save(saved := io.BytesIO())
    upload(page, saved.getvalue(), "book.xlsx")
    assert page.inner_text("h2") == "book.xlsx (sheet 'Items')"
    assert "the ceo ate" in cells(page, "note")[0].lower()
    assert "not checked" in page.inner_text(".design")
    submit(page, order="a,b")
    assert "Against the design: 2 rows" in page.inner_text(".design")
    assert page.input_value("[name=order]") == "a,b"


def test_work_is_kept(page, english):
    page.click("text=Make items")
    submit(page, verbs="peel hire")
    first = page.locator(".item label").all_inner_texts()
    rejected = page.locator("mark").all_inner_texts()[4]
    page.check(f"[aria-label='Reject {rejected}']")
    press(page, "Redraw the ticked")
    second = page.locator(".item label").all_inner_texts()
    assert [place for place in range(6) if first[place] != second[place]] == [4]

    submit(page, verbs="peel hire put on", lists="3", filler_items="1")
    assert page.locator(".item h2").all_inner_texts()[:3] == ["1. peel", "2. hire", "3. put on"]
    assert page.locator(".item label").all_inner_texts()[:6] == second
    nouns = page.locator("mark").all_inner_texts()
    assert rejected not in nouns
    page.check(f"[aria-label='Reject {nouns[0]}']")
    # A server that has only just started gets the form, and knows nothing else.
    fields = page.evaluate("[...new FormData(document.forms.draft)]")
    client = pytest.importorskip("verbfit.web.app").create_app(english).test_client()
    saved = client.post(
        "/suggest", data=urlencode([*map(tuple, fields), ("download", "csv")]), content_type=FORM
    )
    lists = pl.read_csv(saved.data)
    assert (set(lists["noun"]), set(lists["list"])) == (set(nouns[3:]), {1, 2, 3})


def test_a_link_means_the_word_that_it_shows(page, address):
    submit(page, verb="founded")
    count = page.inner_text(".bars tr:has(a:text-is('company')) .number")
    page.click(".bars a:text-is('company')")
    assert page.inner_text("h2") == "company as the patient of found"
    assert f"Seen {count} times" in page.inner_text("main")
    page.goto(f"{address}/?verb=bored")
    page.click("dt a:text-is('agent')")
    assert page.inner_text("h2") == "bore agent"
    page.goto(f"{address}/?verb=pay")
    assert "'taxes' now for 'taxis' and now for 'tax'" in page.inner_text(".messages")
    page.goto(f"{address}/explain?verb=eat&noun=ice+cream")
    assert "the corpus has no 'ice cream', but counts it under" in page.inner_text("main")
    submit(page, verb="slice", noun="onion", given="theory")
    assert "Signals for 'theory' as the agent" in page.inner_text("main")


def test_nothing_is_cut_in_silence(page, address, english):
    rows = [f"{n},{'ab'[n % 2]},eat,{('idea', 'soup')[n % 2]},{n / 8}" for n in range(1100)]
    rows.append("1100,a,eat,flurble,")
    upload(page, "\n".join(["item,condition,verb,object,cloze", *rows]).encode())
    assert "1 of them got no score" in page.inner_text(".tally")
    assert "The first 1,000 of 1,101 rows" in page.inner_text(".sortable [role=status]")
    page.click(".sortable th button:text-is('cloze')")
    assert page.locator(".sortable td:nth-last-child(2)").all_text_contents()[:4] == [
        "0.0",
        "0.125",
        "0.25",
        "0.375",
    ]
    page.fill("[type=search]", "flurble")
    assert cells(page, "item") == ["1100"]
    page.goto(f"{address}/examples?verb=eat&noun=meat&top=1")
    assert "the first 1 of the 573" in page.inner_text(".messages")
    assert page.locator("[name=role] option").count() == 5 + len(english.counts.marked_roles())


def test_a_small_model_shows_its_own_verbs_and_every_role(tiny):
    client = pytest.importorskip("verbfit.web.app").create_app(tiny).test_client()
    links = re.findall(r'href="(/\?verb=[^"]+)"', client.get("/").text)
    assert links
    for link in links:
        assert "<dt>" in client.get(link.replace("&amp;", "&")).text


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
    page.click("text=Score a table")
    page.set_input_files(
        "[type=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": content}
    )
    page.click("button")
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
    form = {"Content_Type": FORM}
    assert status(address, "/score", "POST", f"table={ROOT}/examples/stimuli.csv", **form) == 400
