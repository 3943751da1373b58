"""The whole way round: lists into the example study, in a real browser, and its logs back."""

import functools
import os
import random
import re
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import polars as pl
import pytest
from conftest import ROOT


@pytest.fixture
def library():
    if not (folder := os.environ.get("VERBFIT_JSPSYCH")):
        pytest.skip("needs jsPsych and the study's plugins: set VERBFIT_JSPSYCH to node_modules")
    return Path(folder)


@pytest.fixture
def site(tmp_path):
    folder = shutil.copytree(ROOT / "examples" / "study", tmp_path / "study")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def take_part(page, rng, trials, log):
    """Answer every screen, and save the log. What was seen, and the answer to each."""
    answers = []
    page.click("text=Start")
    with page.expect_download() as saved:
        for _ in range(1 + trials):
            answers.append((page.inner_text(".jspsych-survey-likert-preamble"), rng.randint(1, 7)))
            page.locator("[type=radio]").nth(answers[-1][1] - 1).dispatch_event("click")
            page.dispatch_event("[type=submit]", "click")
    saved.value.save_as(log)
    return answers[1:]


def test_answers_come_back_exactly(browser, library, site, run, english, tmp_path, caplog):
    (folder, address), rng = site, random.Random(0)
    asked = "suggest peel hire pour --role patient --sentences --lists 3 --filler-items 2 --force"
    assert not run(*asked.split(), "-o", folder / "lists.json").failed
    lists = pl.read_json(folder / "lists.json")
    page, answers = browser.new_page(), []
    # The library comes from its installed copy, so the test needs no network.
    page.route(
        re.compile("^https:"),
        lambda route: route.fulfill(
            path=library / re.sub(r"^https://[^/]+/|@[\d.]+", "", route.request.url)
        ),
    )
    for who in range(6):
        page.goto(f"{address}/?list={who % 3 + 1}&participant=p{who}")
        seen = take_part(page, rng, 5, tmp_path / "logs" / f"p{who}.csv")
        assert [text for text, _ in seen] == lists.filter(list=who % 3 + 1)["stimulus"].to_list()
        answers += seen
    page.close()

    given = pl.DataFrame(answers, ["shown", "answer"], orient="row").group_by("shown").mean()
    back = english.evaluate(tmp_path / "logs", rows=True)
    shown = back["sentence"].str.replace_all("*", "", literal=True)
    assert dict(zip(shown, back["rating"].cast(float), strict=True)) == pytest.approx(
        dict(given.rows())
    )
    assert "read 30 ratings" in caplog.text
    assert dict(back["sentence", "vf3"].rows()) == dict(lists["sentence", "fit"].rows())
