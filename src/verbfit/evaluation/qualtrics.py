"""Qualtrics's export, which has a row for each participant and a column for each question.

Under the header come a row with the questions' texts, and one with Qualtrics's own names for them.
"""

import logging
import re
from collections import Counter
from collections.abc import Sequence

import polars as pl

from verbfit.errors import TableError
from verbfit.evaluation.gold import number_in
from verbfit.reading.files.design import bare, column_called
from verbfit.tables.read import Table

log = logging.getLogger("verbfit")

#: A matrix or a loop puts a dash between the prompt and the sentence; people use a line or a colon.
_BETWEEN_PARTS = re.compile(r"\s+-\s+|\s*[\r\n]+\s*|(?<=[?:])\s+")
#: Qualtrics's own columns, and the parts that it adds to a question's text.
_RECORDS = re.compile(r"startdate|enddate|status|progress|duration.*|finished|location.*|q.*score")
_TIMERS = {"First Click", "Last Click", "Page Submit", "Click Count"}
_TO_THE_READER = re.compile(r"^please\b|\bconsent to\b", re.IGNORECASE)


def is_header(cells: Sequence[str]) -> bool:
    return "responseid" in map(bare, cells)


def _texts(table: Table, own_names: dict[str, str], first_answer: int) -> dict[str, list[str]]:
    """For each question that was answered with a number, the parts of its text."""
    texts = {}
    for column in table.frame.columns:
        name, cells = own_names.get(column, "QID"), table.words(column)
        is_question = "QID" in name and "_TEXT" not in name and not _RECORDS.fullmatch(bare(column))
        parts = [part for part in _BETWEEN_PARTS.split(cells[0].strip()) if re.search(r"\D", part)]
        has_numbers = any(number_in(cell.strip()) for cell in cells[first_answer:])
        if is_question and has_numbers and _TIMERS.isdisjoint(parts):
            texts[column] = parts
    return texts


def _prompts_and_sentences(texts: dict[str, list[str]]) -> dict[str, tuple[str, str]]:
    """What many questions share is their prompt, and the rest is the sentence."""
    uses = Counter(part for parts in texts.values() for part in set(parts))

    def is_prompt(part: str) -> bool:
        least = len(texts) / 4 if part[-1] in "?:" else len(texts) / 2
        return uses[part] > max(least, 1) or "[Field-" in part

    questions = {
        column: (
            " ".join(filter(is_prompt, parts)),
            " ".join(part for part in parts if not is_prompt(part)),
        )
        for column, parts in texts.items()
    }
    most_have_prompts = 2 * sum(bool(prompt) for prompt, _ in questions.values()) > len(texts)
    most_ask = 2 * sum(text.endswith("?") for _, text in questions.values()) > len(texts)

    def is_stimulus(prompt: str, text: str) -> bool:
        if most_have_prompts:
            return bool(prompt and text)
        is_about_reader = _TO_THE_READER.search(text) or (text.endswith("?") and not most_ask)
        return " " in text and not is_about_reader

    return {column: question for column, question in questions.items() if is_stimulus(*question)}


def _previews(table: Table) -> set[int]:
    columns = [column_called(table, [name]) for name in ("status", "distributionchannel")]
    cells = (enumerate(table.text(column)) for column in columns if column)
    return {row for column in cells for row, cell in column if "preview" in cell.lower()}


def by_trial(table: Table) -> Table:
    """With a row for each answer. A table that is not from Qualtrics comes back as it is."""
    who = column_called(table, ["responseid"])
    if not who or table.column("sentence") or table.column("verb") or not len(table.frame):
        return table
    people = table.text(who)
    if bare(people[0]) != "responseid":
        raise TableError(
            f"{table.place(0)}: this export from Qualtrics lacks its second row, which has the "
            "sentences. Download it again, and keep all its header rows."
        )
    has_own_names = "importid" in "".join(people[1:2]).lower()
    own_names = (
        table.frame.cast(pl.String).fill_null("").row(1, named=True) if has_own_names else {}
    )
    first_answer = 2 if has_own_names else 1
    texts = _texts(table, own_names, first_answer)
    if not (questions := _prompts_and_sentences(texts)):
        raise TableError(
            f"{table.name}: no question of this Qualtrics survey has a sentence for its text and "
            "numbers for its answers. Download it with 'Use numeric values' (or 'Export values')."
        )
    others = [c for c, name in own_names.items() if "QID" in name] or list(texts)
    if others := [column for column in others if column not in questions]:
        shown = ", ".join(others[:10]) + ", ..." * (len(others) > 10)
        log.warning(
            "%s: left out %d columns that rate no sentence: %s", table.name, len(others), shown
        )
    if previews := _previews(table):
        log.warning("%s: left out %d previews of the survey.", table.name, len(previews))

    answers = {column: table.words(column) for column in questions}
    trials = [
        (row, column)
        for row in range(first_answer, len(people))
        for column in questions
        if answers[column][row].strip() and row not in previews
    ]
    frame = pl.DataFrame(
        [(people[row], *questions[column], answers[column][row]) for row, column in trials],
        dict.fromkeys(["participant", "qualtrics_prompt", "sentence", "answer"], pl.String),
        orient="row",
    )
    return (
        table.with_frame(table.frame.select(who))
        .with_rows([r for r, _ in trials])
        .with_frame(frame)
    )
