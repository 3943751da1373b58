"""Running methods on tasks."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from verbfit._util.files import PathLike
from verbfit.errors import OptionError, choose
from verbfit.evaluation import registry, scorers, tasks
from verbfit.evaluation.compare import compare
from verbfit.evaluation.datasets import load_task
from verbfit.evaluation.scorers import Scores
from verbfit.evaluation.tasks import Task
from verbfit.measures import methods
from verbfit.measures.selectivity import MEASURES
from verbfit.query import stimuli
from verbfit.query.scoring import join_notes
from verbfit.spaces.resources import Evidence
from verbfit.store.counts import Counts
from verbfit.tables.columns import append_columns
from verbfit.tables.read import TableLike, read_table
from verbfit.words.lemmatiser import Lexicon

log = logging.getLogger("verbfit")


@dataclass(frozen=True)
class Options:
    """The options of a query, for those methods that take them."""

    vectors: PathLike | None = None
    taxonomy: PathLike | None = None
    weight: str = "uni"
    instruments: str = "with+use"
    top: int | None = None
    bottom: int | None = None
    lemmas: bool = False
    lm: str | None = None
    pipeline: str | None = None


class Trial:
    """One task on one model."""

    def __init__(self, counts: Counts, task: Task, options: Options | None = None) -> None:
        self.counts, self.task, self.options = counts, task, options or Options()
        self._plain = Evidence(counts, taxonomy=self.options.taxonomy)

    @cached_property
    def stimuli(self) -> stimuli.Stimuli:
        return stimuli.read_stimuli(
            self.task.table, self.counts.language, self.task.target, self.options.pipeline
        )

    @cached_property
    def lexicon(self) -> Lexicon:
        has_items = not self.task.role and stimuli.is_header(self.task.table.frame.columns)
        base_verbs = self.task.base_verbs or bool(has_items and self.stimuli.pipeline)
        return Lexicon(self.counts, lemmas=self.options.lemmas, base_verbs=base_verbs)

    def suits(self, name: str) -> bool:
        return (name in MEASURES) == bool(self.task.role)

    def default(self) -> str:
        return MEASURES[0] if self.task.role else methods.RECOMMENDED

    def scores(self, name: str, options: Options | None = None) -> Scores:
        chosen = options or self.options
        uses = takes(name)
        evidence = Evidence(
            self.counts,
            vectors=chosen.vectors if "vectors" in uses else None,
            taxonomy=chosen.taxonomy,
            weight=chosen.weight if "weight" in uses else "uni",
            lm=chosen.lm if "lm" in uses else None,
            instruments=chosen.instruments if self.task.role else "unfiltered",
        )
        if self.task.role:
            ends = (chosen.top, chosen.bottom) if "top" in uses else (None, None)
            return scorers.from_measure(evidence, self.lexicon, self.task, name, *ends)
        return scorers.from_method(evidence, self.lexicon, self.stimuli, methods.find_method(name))

    def column(self, name: str) -> Scores:
        return scorers.from_column(self._plain, self.task, name)

    @cached_property
    def baseline(self) -> Scores | None:
        """Word frequency alone; None if the table has scores but no words."""
        if self.task.role:
            return scorers.verb_rarity(self._plain, self.lexicon, self.task)
        if not stimuli.is_header(self.task.table.frame.columns):
            return None
        return scorers.frequency_baseline(self._plain, self.lexicon, self.task, self.stimuli.items)

    def compare(self, scores: Sequence[Scores]) -> pl.DataFrame:
        return compare(self.task, scores, self.baseline)

    def rows(self, scores: Sequence[Scores]) -> pl.DataFrame:
        """The task's own table, with the scores."""
        columns = {own.name: pl.Series(own.values).fill_nan(None) for own in scores}
        signature = " ".join(dict.fromkeys(own.signature for own in scores))
        notes = zip(*(own.notes for own in scores), strict=True)
        parts = ([part for note in row for part in (note or "").split("; ")] for row in notes)
        columns["signature"] = pl.Series([signature] * len(self.task.gold))
        columns["note"] = pl.Series(map(join_notes, parts), dtype=pl.String)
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
    source: TableLike, columns: Sequence[str], encoding: str | None, sheet: str | None, **shape: Any
) -> list[Task]:
    """The tasks of a known dataset, or that of a user's table."""
    if isinstance(source, str) and (parts := registry.find_parts(source)):
        if columns or any(shape.values()):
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
    named = [shape["gold"], *columns]
    table = read_table(source, lambda cells: tasks.is_header(cells, named), encoding, sheet)
    return [tasks.make_task(table, scores=columns, **shape)]


def _check_used(options: Options, names: set[str]) -> None:
    used = {option for name in names for option in takes(name)}
    for option in ("vectors", "weight", "top", "bottom", "lm"):
        if getattr(options, option) != getattr(Options, option) and option not in used:
            raise OptionError(
                f"None of the methods uses --{option}. Drop it, or add one that does."
            )


def evaluate(
    counts: Counts,
    found: Sequence[Task],
    asked: Sequence[str],
    columns: Sequence[str],
    options: Options,
    *,
    rows: bool,
) -> pl.DataFrame:
    every = [*methods.METHODS, *MEASURES]
    names = [choose("method", name, [*every, "fit", "all"]) for name in asked]
    if rows and len(found) > 1:
        raise OptionError(f"--rows takes one task, such as {found[-1].name}.")
    plans = []
    for trial in (Trial(counts, task, options) for task in found):
        wanted = methods.everyday() + list(MEASURES) if "all" in names else names
        if not wanted and not columns:
            wanted = ["fit"]
        suited = [trial.default() if name == "fit" else name for name in wanted]
        if (suited := list(dict.fromkeys(filter(trial.suits, suited)))) or columns:
            plans.append((trial, suited))
        else:
            kinds = MEASURES if trial.task.role else methods.METHODS
            message = f"{trial.task.name} takes other methods: {', '.join(kinds)}."
            if len(found) == 1 or (trial.task is found[-1] and not plans):
                raise OptionError(
                    message + " A table of verbs needs --role." * (not trial.task.role)
                )
            log.warning("Skipped: %s", message)
    _check_used(options, {name for _, suited in plans for name in suited})

    tables = []
    for trial, suited in plans:
        scores = [*map(trial.scores, suited), *map(trial.column, columns)]
        tables.append(trial.rows(scores) if rows else trial.compare(scores))
    table = pl.concat(tables)
    if not rows and all(len(own) == 1 for own in tables):
        return table.drop("difference", "p_difference")
    return table
