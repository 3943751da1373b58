"""Which column of a table holds the human data, and the ratings in it as numbers."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from verbfit._util.arrays import Floats
from verbfit.errors import TableError
from verbfit.languages import word_set
from verbfit.tables.columns import heading
from verbfit.tables.numbers import numbers
from verbfit.tables.read import MISSING, Table

GOLD_COLUMNS = ("rating", "score", "mean_rat", "plausibility", "gold", "label", "condition")
#: What the ratings of a log are called: by us, by jsPsych and by PCIbex.
LOG_COLUMNS = ("rating", "response", "value")
#: Words of a heading that promise ratings; that may do so; and that take the promise back.
_RATINGS = re.compile(
    r"rat(ed|ings?)?|likert|slider|judge?ments?|plaus(ibility)?|accept(ability)?|naturalness"
    r"|typicality|grammaticality"
)
_ANSWERS = word_set("response responses resp answer answers value choice scale")
_NO_RATINGS = word_set("correct expected time rt type prompt question")

_NUMBER = r"[-+\u2212]?[\d.,]*\d[.,]?(?:[eE][-+]?\d+)?%?"
_POINT = r"[-+\u2212]?\d+(?:[.,]\d+)?"
_LABEL = r"[^\W\d]\D*"
#: As in `7`, `7 - Very plausible` and `Very plausible (7)`. The group is the number.
_FORMS = (
    re.compile(f"({_NUMBER})"),
    re.compile(rf"({_POINT})[-\s\u2013\u2014:=.()]+{_LABEL}"),
    re.compile(rf"{_LABEL}\(({_POINT})\)"),
)


def answers_in(cell: str) -> list[tuple[str, str]]:
    """The questions and answers in jsPsych's `{"Q0": 6}`. Any other cell is one bare answer."""
    try:
        answers = json.loads(cell).items() if cell.startswith("{") else [("", cell)]
    except (ValueError, RecursionError):
        return [("", cell)]
    return [(question, str(answer).strip()) for question, answer in answers]


def _answer(cell: str) -> tuple[str, str]:
    answers = answers_in(cell)
    return answers[0] if len(answers) == 1 else ("", cell)


def number_in(answer: str) -> str | None:
    return next((match[1] for form in _FORMS if (match := form.fullmatch(answer))), None)


def ratings_in(table: Table, column: str) -> Floats:
    """A column of ratings as numbers, with NaN for a missing one. An unreadable one is an error."""
    cells, first_question = [], None
    for row, cell in enumerate(map(str.strip, table.text(column))):
        question, answer = _answer(cell)
        if answer.lower() in MISSING:
            cells.append("")
            continue
        where = f"{table.place(row)}: {cell[:40]!r} in column '{column}'"
        if (number := number_in(answer)) is None:
            raise TableError(
                f"{where} cannot be read as one rating. Write each rating as a number, with no "
                "thousands separator, and drop rows that hold none; or name another column "
                "with --gold."
            )
        if first_question not in (None, question):
            raise TableError(
                f"{where} answers another question than the rows above it. Keep only the rows "
                "of the ratings, or write those as plain numbers."
            )
        first_question = question
        cells.append(number)
    return numbers(
        replace(table, frame=pl.DataFrame([pl.Series(column, cells, pl.String)])), column
    )


def _filled(table: Table, column: str) -> set[str]:
    return {cell.strip() for cell in table.words(column)} - {""}


def _ratings_of_log(trials: Table) -> str | None:
    """A `rating` column that has anything in it; or else another that has a readable rating."""
    rating = trials.column("rating")
    if rating and _filled(trials, rating):
        return rating
    for column in filter(None, map(trials.column, LOG_COLUMNS)):
        if any(number_in(_answer(cell)[1]) for cell in _filled(trials, column)):
            return column
    return rating


def _may_hold_ratings(table: Table, column: str, *, is_log: bool) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column)
    words, cells = set(re.findall(r"[a-z]+", spaced.lower())), _filled(table, column)
    if not cells or words & _NO_RATINGS:
        return False
    if any(map(_RATINGS.fullmatch, words)) or all(_answer(cell)[0] for cell in cells):
        return True
    # In a list of stimuli, a column with two answers is the key to its comprehension questions.
    return bool(words & _ANSWERS) and (is_log or len(cells) > 2)


def _refuse_unread_ratings(table: Table, scores: Sequence[str], *, is_log: bool) -> None:
    """Scores may follow the conditions and still go against what people said, so never guess."""
    instead = "To go by the conditions instead, add --gold condition."
    taken = {table.column(name) for name in (*scores, *table.named, "condition")}
    for column in table.frame.columns:
        if column in taken or not _may_hold_ratings(table, column, is_log=is_log):
            continue
        row, cell = next((r, cell) for r, cell in enumerate(table.words(column)) if cell.strip())
        raise TableError(
            f"{table.place(row)}: column '{column}' seems to hold ratings, such as {cell[:40]!r}. "
            f'If so, add --gold "{column}"; they must be numbers, or yes and no. {instead}'
        )
    if is_log:
        raise TableError(
            f"{table.place(0)}: the rows are participants' trials, but no column of ratings was "
            f"recognised. Name it with --gold. {instead}"
        )


def find_column(table: Table, scores: Sequence[str], *, is_log: bool, has_worst: bool) -> str:
    """The column of human data, when the user has not named it.

    Args:
        table: The user's table; of a log, only its trials.
        scores: The columns that hold the user's own scores.
        is_log: Whether the table has a row for each participant and item.
        has_worst: Whether the user named a worst condition, and so means to go by conditions.
    """
    if is_log and (column := _ratings_of_log(table)):
        return column
    names = [name for name in GOLD_COLUMNS if name not in map(heading, scores)]
    columns = list(filter(None, map(table.column, names)))
    if not columns:
        raise table.missing(
            "of human data", "Call it rating, label or condition, or name it with --gold."
        )
    if len(columns) > 1:
        raise TableError(
            f"{table.name}: the human data could be {' or '.join(columns)}. Pick one with --gold."
        )
    if columns[0] == table.column("condition") and not has_worst:
        _refuse_unread_ratings(table, scores, is_log=is_log)
    return columns[0]
