"""From a log as a program exports it, to a row for each rating."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from verbfit.errors import TableError
from verbfit.evaluation import exports
from verbfit.evaluation.exports import Export
from verbfit.evaluation.gold import answers_in, number_in
from verbfit.evaluation.ratings import participants
from verbfit.reading.files.design import column_called
from verbfit.tables.columns import heading
from verbfit.tables.read import MISSING, Table

log = logging.getLogger("verbfit")

#: The columns in which studies say what a trial is for, and what they say of one that is no data.
_PURPOSES = (
    "(trial|item|stim(ulus)?)?(type|part|kind)|label|task|phase|block|display|item|condition"
    "|experiment|list|group"
)
_PRACTICE = re.compile(
    r"(?<![a-z])(prac|practi[cs]e|warm.?up|example|instructions?|catch|attention.?check)(?![a-z])",
    re.IGNORECASE,
)
#: Gorilla puts this before the headings of a study's own table.
_FROM_SPREADSHEET = re.compile(r"^Spreadsheet(: |\.\.)", re.IGNORECASE)


class Answer(NamedTuple):
    """What a participant said to one question of one row."""

    row: int
    #: The names that tell this question from a trial's others. The first is its column's.
    question: tuple[str, ...]
    text: str


def _cells(table: Table, names: Sequence[str]) -> list[tuple[str, ...]]:
    """For each row, its cells under those of `names` that the table has."""
    columns = [table.text(c) for name in names if (c := column_called(table, [name]))]
    return list(zip(*columns, strict=True)) if columns else [()] * len(table.frame)


def _in_our_terms(table: Table, export: Export) -> Table:
    """With a `participant` and a `sentence`, wherever the program keeps those."""
    titles = {c: _FROM_SPREADSHEET.sub("", c) for c in table.frame.columns}
    free = {old: new for old, new in titles.items() if new and not table.column(new)}
    table = table.with_frame(table.frame.rename(free))
    if not participants(table):
        people = [" ".join(cells) for cells in _cells(table, export.participant)]
        # jsPsych and PsychoPy save a file for each participant.
        table = table.with_text("participant", people if any(people) else table.files or people)
    shown = column_called(table, export.stimulus)
    if shown and not (table.column("sentence") or table.column("verb")):
        table = table.with_frame(table.frame.rename({shown: "sentence"}))
    return table


def _practice_rows(table: Table) -> set[int]:
    rows = set()
    for column in exports.columns_like(table, _PURPOSES):
        rows |= {row for row, cell in enumerate(table.text(column)) if _PRACTICE.search(cell)}
    # PsychoPy fills in the counter of the loop that is running.
    for column in filter(_PRACTICE.search, exports.columns_like(table, ".+thisn")):
        rows |= {row for row, cell in enumerate(table.words(column)) if cell.strip()}
    return rows


def _stimulus_rows(table: Table, export: Export) -> list[int]:
    """Those that show a stimulus. A screen of instructions may have a text, but has no item."""
    if not (column := table.column("verb") or table.column("sentence")):
        return list(range(len(table.frame)))
    rows = [r for r, cell in enumerate(table.words(column)) if cell.strip() not in ("", column)]
    design = [table.words(c) for c in map(table.column, ("item", "condition")) if c]
    of_items = [row for row in rows if any(cells[row].strip() for cells in design)]
    return of_items if of_items and export is not exports.OTHER else rows


def _answers(table: Table, export: Export, rows: Sequence[int]) -> list[Answer]:
    for name, pattern in export.only.items():
        if column := column_called(table, [name]):
            cells = table.text(column)
            rows = [row for row in rows if re.fullmatch(pattern, cells[row].strip(), re.I)]
    questions, answers = _cells(table, export.question), []
    for column in exports.columns_like(table, export.answers):
        cells = table.text(column)
        for row in rows:
            answers += [
                Answer(row, (column, *filter(None, [*questions[row], key])), text)
                for key, text in answers_in(cells[row].strip())
                if text.lower() not in MISSING
            ]
    return answers


def _ratings(table: Table, export: Export, answers: list[Answer], gold: str | None) -> list[Answer]:
    """The answers to the one question that is a rating; or to the one that `gold` names."""
    by_question = defaultdict(list)
    for answer in answers:
        if not gold or heading(gold) in map(heading, answer.question):
            by_question[answer.question].append(answer)

    def has_points(question: tuple[str, ...]) -> bool:
        # A button that only goes on to the next screen always gives the same number.
        return len({number_in(answer.text) for answer in by_question[question]} - {None}) > 1

    def is_scale(question: tuple[str, ...]) -> bool:
        return any(re.fullmatch(export.scale, name, re.IGNORECASE) for name in question)

    questions = list(by_question)
    for test in (is_scale, has_points):
        questions = list(filter(test, questions)) or questions
    shown = table.text(table.column("sentence") or table.frame.columns[0])
    # A study may name each trial's question after its item.
    is_one_each = all(len({shown[a.row] for a in by_question[q]}) == 1 for q in questions)
    is_one_each &= len({shown[by_question[q][0].row] for q in questions}) == len(questions)
    if len(questions) > 1 and not is_one_each:
        uses = Counter(name for question in questions for name in set(question))
        names = [min(reversed(question), key=uses.__getitem__) for question in questions]
        raise TableError(
            f"{table.place(by_question[questions[1]][0].row)}: this {export.title} has "
            f"several questions that could be the rating: {'; '.join(names[:10])}. Pick one, as in "
            f'--gold "{names[0]}".'
        )
    return sorted(answer for question in questions for answer in by_question[question])


def _last_of_each_trial(table: Table, export: Export, answers: list[Answer]) -> list[Answer]:
    if not column_called(table, export.trial):
        return answers
    trials = _cells(table, [*export.trial, *export.participant, "sentence", "verb"])
    return sorted({trials[answer.row]: answer for answer in answers}.values())


def _report(table: Table, export: Export, kept: int, practice: int) -> None:
    if (left := len(table.frame) - kept) > 0:
        counts = {"of practice or instructions": practice, "with no rating": left - practice}
        parts = [f"{n:,} row{'s' * (n > 1)} {why}" for why, n in counts.items() if n > 0]
        log.warning(
            "%s: read %s ratings from this %s, and left out %s.",
            *(table.name, f"{kept:,}", export.title, " and ".join(parts)),
        )


def rated_trials(table: Table, gold: str | None) -> tuple[Table, str | None]:
    """A log's rows of ratings, and their column if its program says which that is.

    A table that is no log comes back as it is.
    """
    export = exports.export_of(table)
    if not export and not participants(table):
        return table, gold
    table = _in_our_terms(table, export := export or exports.OTHER)
    practice = _practice_rows(table)
    rows = [row for row in _stimulus_rows(table, export) if row not in practice]
    columns = exports.columns_like(table, export.answers)
    named = table.column(gold or "rating")
    if not columns or (named and named not in columns and any(table.words(named))):
        if named:
            cells = table.words(named)
            rows = [row for row in rows if cells[row].strip()] or rows
        _report(table, export, len(rows), len(practice))
        return table.with_rows(rows), gold

    answers = _ratings(table, export, _answers(table, export, rows), gold)
    if not (answers := _last_of_each_trial(table, export, answers)):
        raise TableError(
            f"{table.name}: this {export.title} has no answer in a row that shows a stimulus"
            + (f", to a question '{gold}'. Check --gold." if gold else ". Log the sentence too.")
        )
    _report(table, export, len(answers), len(practice))
    column = answers[0].question[0]
    table = table.with_rows([answer.row for answer in answers])
    return table.with_text(column, [answer.text for answer in answers]), column
