"""Scoring typed items: find their words, ask the methods, and gather the notes."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

import polars as pl

from verbfit.measures.events import Answer, Event, Verdict
from verbfit.measures.methods import Method, Scorer, settings_of
from verbfit.measures.options import Options
from verbfit.measures.vf2.score import VIOLATION
from verbfit.notes import EVENT_DOUBTS, Kind, Note, Notes, has_kind, worded
from verbfit.query import judging
from verbfit.query.finding import Resolved, find_words
from verbfit.query.signature import sign
from verbfit.reading.rows import Stimuli
from verbfit.reading.stimulus import Stimulus
from verbfit.spaces.resources import Resources
from verbfit.tables.columns import COUNT_DIGITS, VECTOR_DIGITS
from verbfit.words.lemmatiser import Lemmatiser


class Score(float):
    """A number, with its `note` and `signature`; and from `vf2`, the verdict on the whole event."""

    note: str
    signature: str
    verdict: str | None
    p_violation: float | None
    reason: str | None

    def __new__(
        cls, value: float, note: str = "", signature: str = "", verdict: Verdict | None = None
    ) -> "Score":
        score = super().__new__(cls, value)
        score.note, score.signature = note, signature
        score.verdict, score.p_violation, score.reason = verdict or (None, None, None)
        return score


class Scored(NamedTuple):
    """A column of scores for each method; each row's notes; and its verdict, where there is one."""

    columns: list[list[float | None]]
    notes: list[Notes]
    verdicts: list[Verdict | None]


def significant(value: float, digits: int = VECTOR_DIGITS) -> float:
    return float(f"{value:.{digits}g}")


def _is_violation(answer: Answer) -> bool:
    return answer.verdict is not None and answer.verdict.verdict == VIOLATION


def _of_events(
    resources: Resources,
    method: Method,
    options: Options,
    stimuli: Sequence[Stimulus],
    resolved: Sequence[Resolved],
) -> list[Answer]:
    """The answers of a method that reads each row's verb and bare nouns."""

    def scored(events: dict[int, Event]) -> dict[int, Answer]:
        if not (events and method.score):
            return {}
        rows = [stimuli[row] for row in events]
        answers = method.score(resources, options, list(events.values()), rows)
        return dict(zip(events, answers, strict=True))

    events = {
        row: words.event
        for row, words in enumerate(resolved)
        if words.event and (words.complete or method.needs != "all")
    }
    answers = scored(events)
    if method.gives_verdicts:
        # A violation stands only if it does so without the phrases that may not be the verb's.
        violations = [row for row, answer in answers.items() if _is_violation(answer)]
        firm = {row: resolved[row].firm_event for row in violations if stimuli[row].item.loose}
        again = scored({row: event for row, event in firm.items() if event})
        for row in violations:
            hangs_on_phrase = row in again and not _is_violation(again[row])
            if hangs_on_phrase or has_kind(resolved[row].notes, *EVENT_DOUBTS):
                answers[row] = _without_verdict(answers[row], Kind.DOUBTFUL())
        for row, answer in answers.items():
            if answer.verdict and not resolved[row].complete:
                answers[row] = _without_verdict(answer, Kind.INCOMPLETE())
    every = (answers.get(row, Answer(None)) for row in range(len(stimuli)))
    return [
        answer._replace(notes=(*words.notes, *answer.notes))
        for answer, words in zip(every, resolved, strict=True)
    ]


def _without_verdict(answer: Answer, why: Note) -> Answer:
    return Answer(answer.value, (*answer.notes, why))


def _of_texts(
    resources: Resources, score: Scorer, options: Options, stimuli: Sequence[Stimulus]
) -> list[Answer]:
    """The answers of a method that reads each row's text. Of word columns, it makes one."""
    answers = score(resources, options, [], stimuli)
    for row, stimulus in enumerate(stimuli):
        if stimulus.text is None:
            empty_cells = [note for note in stimulus.item.notes if note.kind is Kind.NOT_GIVEN]
            answers[row] = answers[row]._replace(notes=(*empty_cells, *answers[row].notes))
    return answers


def score_stimuli(
    resources: Resources,
    lemmatiser: Lemmatiser,
    stimuli: Sequence[Stimulus],
    methods: Sequence[Method],
    options: Options,
) -> Scored:
    resolve = cache(partial(find_words, resources, lemmatiser, [row.item for row in stimuli]))
    notes = [stimulus.notes for stimulus in stimuli]
    verdicts: list[Verdict | None] = [None] * len(stimuli)
    # One set of columns holds the verdicts: those of the first method that gives any.
    judge = next((method for method in methods if method.gives_verdicts), None)
    columns = []
    for method in methods:
        if method.score is None:
            rows = judging.judged(resources, lemmatiser, stimuli)
            answers = judging.with_reasons(resources, lemmatiser, stimuli, rows)
        elif method.needs == "none":
            answers = _of_texts(resources, method.score, options, stimuli)
        else:
            answers = _of_events(resources, method, options, stimuli, resolve(method.needs))
        on_counts = method.exact and options.vectors in (None, "plmi")
        digits = COUNT_DIGITS if on_counts else VECTOR_DIGITS
        columns.append([None if a.value is None else significant(a.value, digits) for a in answers])
        for row, (_, said, verdict) in enumerate(answers):
            notes[row] += said
            if verdict and method is judge:
                verdicts[row] = verdict._replace(p_violation=significant(verdict.p_violation))
    return Scored(columns, notes, verdicts)


def verdict_columns(verdicts: Sequence[Verdict | None]) -> dict[str, pl.Series]:
    schema = dict(zip(Verdict._fields, (pl.String, pl.Float64, pl.String), strict=True))
    rows = [tuple(verdict or (None,) * len(schema)) for verdict in verdicts]
    return pl.DataFrame(rows, schema, orient="row").to_dict()


def sign_methods(
    resources: Resources,
    lemmatiser: Lemmatiser,
    methods: Sequence[Method],
    options: Options,
    **more: object,
) -> str:
    return sign(
        resources, {**settings_of(resources, options, methods), **more, "words": lemmatiser.mode}
    )


def score_columns(
    resources: Resources,
    lemmatiser: Lemmatiser,
    stimuli: Stimuli,
    methods: Mapping[str, Method],
    options: Options,
    **more: object,
) -> dict[str, pl.Series]:
    """A column for each of `methods`, by its name; then any verdicts, signature and notes."""
    chosen = list(methods.values())
    signature = sign_methods(resources, lemmatiser, chosen, options, **stimuli.settings, **more)
    scores, notes, verdicts = score_stimuli(resources, lemmatiser, stimuli.rows, chosen, options)
    return {
        **{
            name: pl.Series(values, dtype=pl.Float64)
            for name, values in zip(methods, scores, strict=True)
        },
        **(verdict_columns(verdicts) if any(m.gives_verdicts for m in chosen) else {}),
        "signature": pl.Series([signature] * len(notes), dtype=pl.String),
        "note": pl.Series(map(worded, notes), dtype=pl.String),
    }
