"""Running methods on tasks."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from verbfit import roles
from verbfit.errors import OptionError, choose
from verbfit.evaluation import clusters, exports, registry, scorers, tasks
from verbfit.evaluation.agreement import disagreement
from verbfit.evaluation.compare import compare
from verbfit.evaluation.datasets import load_task
from verbfit.evaluation.files import open_data
from verbfit.evaluation.logs import rated_trials
from verbfit.evaluation.scorers import Scores
from verbfit.evaluation.stats import Spearman
from verbfit.evaluation.tasks import Task
from verbfit.measures import methods
from verbfit.measures.options import Options
from verbfit.measures.selectivity import MEASURES
from verbfit.notes import worded
from verbfit.query.scoring import verdict_columns
from verbfit.reading import headings
from verbfit.reading.files.stimuli import as_long_table
from verbfit.reading.rows import Stimuli, read_stimuli
from verbfit.spaces.resources import Resources
from verbfit.tables.columns import COUNT_DIGITS, append_columns, rounded
from verbfit.tables.read import TableLike
from verbfit.tables.write import render
from verbfit.words.lemmatiser import Lemmatiser

log = logging.getLogger("verbfit")

DISAGREEMENTS = 5


class Evaluation:
    """One task on one model."""

    def __init__(
        self, resources: Resources, task: Task, *, lemmas: bool = False, pipeline: str | None = None
    ) -> None:
        self.resources, self.task, self._lemmas, self._pipeline = resources, task, lemmas, pipeline

    @cached_property
    def stimuli(self) -> Stimuli:
        return read_stimuli(
            self.task.table,
            self.resources.inflections,
            self.task.target,
            self._pipeline,
            lemmas=self._lemmas,
        )

    @property
    def _has_words(self) -> bool:
        return headings.is_header([*self.task.table.frame.columns, *self.task.table.named])

    @cached_property
    def lemmatiser(self) -> Lemmatiser:
        has_items = not self.task.role and self._has_words
        base_verbs = self.task.base_verbs or (has_items and self.stimuli.are_sentences)
        return Lemmatiser(self.resources.inflections, lemmas=self._lemmas, base_verbs=base_verbs)

    def suits(self, name: str) -> bool:
        if name == "omission" and self.task.role != roles.PATIENT:
            return False
        return (name in MEASURES) == bool(self.task.role)

    def default(self) -> str:
        return MEASURES[0] if self.task.role else methods.recommended(self.resources).name

    def scores(self, name: str, options: Options | None = None) -> Scores:
        """The scores of a method or a measure, under those of `options` that it takes."""
        options = options or Options()
        unused = set(options.given).difference(takes(name))
        options = replace(options, **{option: getattr(Options, option) for option in unused})
        if self.task.role:
            return scorers.from_measure(self.resources, self.lemmatiser, self.task, name, options)
        method = methods.find_method(name)
        return scorers.from_method(self.resources, self.lemmatiser, self.stimuli, method, options)

    def column(self, name: str) -> Scores:
        return scorers.from_column(self.resources, self.task, name)

    @cached_property
    def baseline(self) -> Scores | None:
        """Word frequency alone; None if the table has scores but no words."""
        if self.task.role:
            return scorers.verb_rarity(self.resources, self.lemmatiser, self.task)
        if not self._has_words:
            return None
        return scorers.frequency_baseline(
            self.resources, self.lemmatiser, self.task, self.stimuli.items
        )

    def compare(self, scores: Sequence[Scores]) -> pl.DataFrame:
        if self.task.across:
            scores = [own.by_violation() for own in scores]
        items = self.stimuli.items if self._has_words and not self.task.role else None
        rows = clusters.describe_rows(self.task, self.lemmatiser, items)
        return compare(self.task, rows, scores, self.baseline)

    @property
    def has_own_ratings(self) -> bool:
        return self.task.metric is Spearman and not self.task.is_known

    def disagreements(self, scores: Scores) -> pl.DataFrame:
        """The rows whose scores rank furthest from their ratings."""
        table, gaps = self.task.table, disagreement(scores.values, self.task.gold)
        words = [*map(table.column, ("verb", "noun")), *headings.role_columns(table)[0].values()]
        shown = [table.column("item"), table.column("condition")]
        shown += [table.column("sentence")] if table.column("sentence") else words
        numbers = {"rating": self.task.gold, scores.name: scores.values, "disagreement": gaps}
        rows = append_columns(
            table.frame.with_row_index("row", 1).select(list(filter(None, shown)) or "row"),
            {name: pl.Series(values) for name, values in numbers.items()},
        )
        sizes = np.nan_to_num(np.abs(gaps))
        return rows[
            np.argsort(-sizes, kind="stable")[: min(DISAGREEMENTS, np.count_nonzero(sizes))]
        ]

    def rows(self, scores: Sequence[Scores]) -> pl.DataFrame:
        """The task's own table, with the scores."""
        columns = {own.name: pl.Series(own.values).fill_nan(None) for own in scores}
        signature = " ".join(dict.fromkeys(own.signature for own in scores))
        notes = zip(*(own.notes for own in scores), strict=True)
        for own in scores:
            columns |= verdict_columns(own.verdicts) if own.verdicts else {}
        if self.has_own_ratings:
            gaps = disagreement(scores[0].values, self.task.gold)
            columns["disagreement"] = pl.Series(gaps).fill_nan(None)
        columns["signature"] = pl.Series([signature] * len(self.task.gold))
        columns["note"] = pl.Series([worded(chain(*row)) for row in notes], dtype=pl.String)
        return append_columns(self.task.table.frame, columns)


def takes(name: str) -> tuple[str, ...]:
    """The options that a method or a measure uses."""
    if name in MEASURES:
        return {"pisa": ("vectors", "weight", "top", "bottom"), "density": ("vectors",)}.get(
            name, ()
        )
    return methods.find_method(name).options


def known_task(name: str) -> Task:
    return load_task(*registry.find_parts(name)[0])


def find_tasks(
    source: TableLike,
    columns: Sequence[str],
    named: Mapping[str, str],
    encoding: str | None,
    sheet: str | None,
    **shape: Any,
) -> list[Task]:
    """The tasks of a known dataset, or that of a user's table."""
    if isinstance(source, str) and (parts := registry.find_parts(source)):
        if columns or named or any(shape.values()):
            raise OptionError(
                f"{source} is a known dataset, so it has no use for options that describe a "
                "table. To add scores of your own, write its rows out with --rows."
            )
        return [load_task(*part) for part in parts]
    if (
        isinstance(source, str | os.PathLike)
        and source != "-"
        and not Path(source).expanduser().exists()
    ):
        known = registry.datasets().get(os.fspath(source).partition(":")[0])
        names = map(known.title, known.parts) if known else [*registry.datasets(), "all"]
        raise OptionError(f"{source} is neither a file nor one of: {', '.join(names)}.")
    table = open_data(source, named, [shape["gold"], *columns], encoding, sheet)
    if exports.export_of(table):  # Its columns are the program's, and hold no regions or endings.
        table = table.with_names(headings.parse_names(named))
    else:
        table = as_long_table(table, named)
    table, shape["gold"] = rated_trials(table, shape["gold"])
    return [tasks.make_task(table, scores=columns, **shape)]


def _check_used(options: Options, names: set[str]) -> None:
    used = {option for name in names for option in takes(name)}
    for option in options.given:
        if option not in used:
            raise OptionError(
                f"None of the methods uses --{option}. Drop it, or add one that does."
            )


def _everyday(resources: Resources) -> list[str]:
    has_omissions = "omissions" in resources.counts.manifest.files
    return methods.everyday(resources) + [m for m in MEASURES if has_omissions or m != "omission"]


def _show_disagreements(evaluation: Evaluation, scores: Scores) -> None:
    if len(rows := evaluation.disagreements(scores)):
        log.info(
            "Where people and %s disagree most (percentiles; above 0, people rank it lower):\n%s",
            *(scores.name, render(rows, "table").decode()),
        )


def evaluate(
    found: Sequence[Evaluation],
    asked: Sequence[str],
    columns: Sequence[str],
    options: Options,
    *,
    rows: bool,
) -> pl.DataFrame:
    every = [*methods.METHODS, *MEASURES]
    names = [choose("method", name, [*every, "fit", "all"]) for name in asked]
    if rows and len(found) > 1:
        raise OptionError(f"--rows takes one task, such as {found[-1].task.name}.")
    plans = []
    for evaluation in found:
        wanted = _everyday(evaluation.resources) if "all" in names else names
        if not wanted and not columns:
            wanted = ["fit"]
        suited = [evaluation.default() if name == "fit" else name for name in wanted]
        if (suited := list(dict.fromkeys(filter(evaluation.suits, suited)))) or columns:
            plans.append((evaluation, suited))
        else:
            kinds = MEASURES if evaluation.task.role else methods.METHODS
            message = f"{evaluation.task.name} takes other methods: {', '.join(kinds)}."
            if len(found) == 1 or (evaluation is found[-1] and not plans):
                raise OptionError(
                    message + " A table of verbs needs --role." * (not evaluation.task.role)
                )
            log.warning("Skipped: %s", message)
    _check_used(options, {name for _, suited in plans for name in suited})

    tables = []
    for evaluation, suited in plans:
        scores = [evaluation.scores(name, options) for name in suited]
        scores += map(evaluation.column, columns)
        tables.append(evaluation.rows(scores) if rows else evaluation.compare(scores))
        if evaluation.has_own_ratings and not rows:
            _show_disagreements(evaluation, scores[0])
    if rows:
        return pl.concat(tables)
    table = rounded(pl.concat(tables), COUNT_DIGITS)
    if all(len(results) == 1 for results in tables):
        table = table.drop("difference", "p_difference")
    return table.drop("split_half", "ceiling") if table["ceiling"].is_null().all() else table
