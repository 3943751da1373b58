"""Why a sentence got its score: what each part of `vf3` says, and which words moved it."""

import textwrap
from dataclasses import dataclass

import polars as pl

from verbfit._util.notebook import as_html
from verbfit.errors import NoScoreError
from verbfit.measures.methods import METHODS
from verbfit.measures.options import Options
from verbfit.notes import worded
from verbfit.query import judging, scoring
from verbfit.reading import shortened
from verbfit.reading.rows import Stimuli
from verbfit.spaces.resources import Resources
from verbfit.tables.columns import rounded
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.workbench.explain import as_rows, as_text
from verbfit.workbench.methods import describe


@dataclass(frozen=True)
class PassageExplanation:
    """A sentence's score and its grounds. `print` it, or read its fields."""

    #: With stars round its target; and the text before it.
    sentence: str
    context: str
    fit: float
    low: float
    high: float
    verdict: str | None
    p_violation: float | None
    reason: str | None
    #: The verdict and the score of the encoder alone, of `vf2` alone, and with no context.
    parts: pl.DataFrame
    #: For each word, the verdict without it, and how much it adds to the score. The largest first.
    words: pl.DataFrame
    note: str
    methods: str
    references: tuple[str, ...]
    signature: str

    def table(self) -> pl.DataFrame:
        """Everything, as rows of `section`, `name`, `value` and `text`."""
        return as_rows(vars(self), self.signature)

    def _parts(self) -> tuple[list[str], dict[str, pl.DataFrame]]:
        facts = [
            textwrap.fill(f"{self.context} {self.sentence}".strip(), 96),
            f"Fit: {self.fit:.2f} (95% interval {self.low:.2f} to {self.high:.2f})",
        ]
        if self.verdict:
            facts.append(f"Verdict: {self.verdict}; {self.reason}.")
            facts.append(f"Chance of a violation: {self.p_violation:.2f}.")
        if self.note:
            facts.append(f"Note: {self.note}.")
        tables = {"Judged in part:": self.parts}
        if len(self.words):
            tables["What each word adds to the score, found by leaving it out:"] = self.words
        return facts, tables

    def __str__(self) -> str:
        return as_text(*self._parts(), self.methods, self.references)

    def _repr_html_(self) -> str:
        facts, tables = self._parts()
        shown = (part for pair in tables.items() for part in pair)
        return as_html(*facts, *shown, self.methods, *self.references)


def _table(rows: list[tuple[str, str | None, float | None]], *titles: str) -> pl.DataFrame:
    schema = dict(zip(titles, (pl.String, pl.String, pl.Float64), strict=True))
    return rounded(pl.DataFrame(rows, schema, orient="row").drop_nulls(titles[-1]))


def explain_passage(
    resources: Resources, lemmatiser: Lemmatiser, stimuli: Stimuli
) -> PassageExplanation:
    [stimulus] = stimuli.rows
    signature = scoring.sign_methods(
        resources, lemmatiser, [METHODS["vf3"]], Options(), **stimuli.settings
    )
    [whole] = judging.judged(resources, lemmatiser, [stimulus])
    note = worded([*stimulus.notes, *whole.notes])
    if stimulus.text is None or whole.fit is None or whole.low is None or whole.high is None:
        raise NoScoreError(f"No score: {note}. Check the sentence.")
    [answer] = judging.with_reasons(resources, lemmatiser, [stimulus], [whole])

    parts = [("by the encoder alone", whole.encoder_verdict, whole.encoder_fit)]
    if whole.bare and whole.bare.verdict:
        parts.append(("the bare event, by vf2", whole.bare.verdict.verdict, whole.bare.value))
    if stimulus.context:
        [alone] = judging.judged(resources, lemmatiser, [shortened.without_context(stimulus)])
        parts.append(("without the context", alone.verdict, alone.fit))

    trials = shortened.without_each_word(stimulus, stimulus.text)
    shorter = judging.judged(resources, lemmatiser, [less for _, less in trials])
    effects = [
        (word, less.verdict, None if less.fit is None else round(whole.fit - less.fit, 3))
        for (word, _), less in zip(trials, shorter, strict=True)
    ]
    words = _table(effects, "word", "verdict without it", "effect")
    return PassageExplanation(
        stimulus.text.starred,
        stimulus.context,
        scoring.significant(whole.fit),
        scoring.significant(whole.low),
        scoring.significant(whole.high),
        whole.verdict,
        scoring.significant(whole.p_violation) if answer.verdict else None,
        answer.verdict.reason if answer.verdict else None,
        _table(parts, "part", "verdict", "fit"),
        words.sort(pl.col("effect").abs(), descending=True, maintain_order=True),
        note or "",
        *describe(resources, [signature]),
        signature,
    )
