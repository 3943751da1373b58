"""Why a noun got its score."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.notebook import as_html
from verbfit.errors import NoScoreError, choose
from verbfit.measures.methods import METHODS, recommended
from verbfit.measures.options import Options
from verbfit.measures.vf1.signals import associates
from verbfit.notes import Kind, Notes, worded
from verbfit.query import finding, judging, scoring
from verbfit.query.strays import split_counts
from verbfit.reading.stimulus import Item, Stimulus
from verbfit.spaces.resources import Resources
from verbfit.tables.columns import rounded
from verbfit.tables.write import render
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.words.typed import Match
from verbfit.workbench import grounds, standing
from verbfit.workbench.methods import describe


def as_rows(fields: Mapping[str, object], signature: str) -> pl.DataFrame:
    """An explanation's fields as one table. Of a table among them, the first and last columns."""
    rows: list[tuple[str, str, float | None, str | None]] = []
    for name, value in fields.items():
        if isinstance(value, pl.DataFrame):
            rows += [(name, row[0], row[-1], None) for row in value.rows()]
        elif isinstance(value, int | float):
            rows.append(("score", name, value, None))
        elif isinstance(value, tuple):
            rows += [("text", name, None, text) for text in value]
        elif isinstance(value, str) and value:
            rows.append(("text", name, None, value))
    schema = {"section": pl.String, "name": pl.String, "value": pl.Float64, "text": pl.String}
    return rounded(pl.DataFrame(rows, schema, orient="row")).with_columns(
        signature=pl.lit(signature)
    )


def as_text(
    facts: Sequence[str],
    tables: Mapping[str, pl.DataFrame],
    methods: str,
    references: Sequence[str],
) -> str:
    parts = ["\n".join(facts) + "\n"]
    for title, table in tables.items():
        parts.append(f"{title}\n{textwrap.indent(render(table, 'table').decode(), '  ')}")
    parts.append(textwrap.fill(methods, 96, break_long_words=False) + "\n")
    parts += (textwrap.fill(text, 96, subsequent_indent="  ") for text in references)
    return "\n".join(parts)


@dataclass(frozen=True)
class Explanation:
    """A score and its grounds. `print` it, or read its fields."""

    verb: str
    role: str
    noun: str
    fit: float
    low: float
    high: float
    #: How often the noun was seen in the slot; and the slot's tokens and distinct fillers.
    pair_count: int
    slot_count: int
    slot_fillers: int
    #: Where else the corpus has counted the noun, if anywhere.
    count_note: str
    #: Its place among `nouns` nouns for the slot, the other arguments aside.
    rank: int
    nouns: int
    percentile: float
    #: What each signal adds to the log-odds, beyond what it does for the median noun.
    signals: pl.DataFrame
    #: The argument that they describe, in words: the target, unless another is at fault.
    signals_of: str
    #: The slot's fillers that count most for this noun; and the verbs that it occurs with.
    fillers: pl.DataFrame
    contexts: pl.DataFrame
    note: str
    methods: str
    references: tuple[str, ...]
    signature: str
    #: From `vf2`: the verdict on the whole event; and the lexicon's nouns that are most like this.
    verdict: str | None = None
    p_violation: float | None = None
    reason: str | None = None
    listed: pl.DataFrame | None = None
    #: From `vf3`: the score of its encoder alone. The tables and the rank are then `vf2`'s.
    encoder_fit: float | None = None

    def table(self) -> pl.DataFrame:
        """Everything, as rows of `section`, `name`, `value` and `text`."""
        return as_rows(vars(self), self.signature)

    def _parts(self) -> tuple[list[str], dict[str, pl.DataFrame]]:
        facts = [
            f"'{self.noun}' as the {self.role} of '{self.verb}': {self.fit:.2f} (95% interval "
            f"{self.low:.2f} to {self.high:.2f})"
        ]
        if self.verdict:
            facts.append(f"Verdict: {self.verdict}; {self.reason}.")
            facts.append(f"Chance of a violation: {self.p_violation:.2f}.")
        if self.encoder_fit is not None:
            facts.append(
                f"The encoder alone gives {self.encoder_fit:.2f}. What follows is vf2's part."
            )
        facts.append(
            f"Seen {self.pair_count:,} times among the slot's {self.slot_count:,} tokens of "
            f"{self.slot_fillers:,} fillers{'; ' * bool(self.count_note)}{self.count_note}."
        )
        facts.append(f"Rank {self.rank:,} of {self.nouns:,} nouns for this slot.")
        if self.note:
            facts.append(f"Note: {self.note}.")
        tables = {
            f"What each signal adds for {self.signals_of}, in log-odds:": self.signals,
            "The lexicon's nouns that are most like it:": self.listed,
            "The slot's fillers that count most for it:": self.fillers,
            "The verbs it occurs with that count most:": self.contexts,
        }
        return facts, {title: table for title, table in tables.items() if table is not None}

    def __str__(self) -> str:
        return as_text(*self._parts(), self.methods, self.references)

    def _repr_html_(self) -> str:
        facts, tables = self._parts()
        shown = (part for pair in tables.items() for part in pair)
        return as_html(*facts, *shown, self.methods, *self.references)


def _count_notes(
    resources: Resources, typed: Match, noun: int, text: str, seen: Mapping[int, float]
) -> Notes:
    """`noun` is -1 where only the lexicon has `text`, as it has *ice cream*."""
    if noun >= 0:
        return split_counts(resources, noun, seen)
    if typed.word is None or typed.stands_in:
        return ()
    return (Kind.COUNTED_AS(text, resources.counts.word(typed.word), int(seen.get(typed.word, 0))),)


def explain(
    resources: Resources, lemmatiser: Lemmatiser, item: Item, name: str | None = None
) -> Explanation:
    method = (
        METHODS[choose("method", name, ("vf3", *standing.METHODS))]
        if name
        else recommended(resources)
    )
    signature = scoring.sign_methods(resources, lemmatiser, [method], Options())
    bare = METHODS["vf2"] if method.name == "vf3" else method
    event, _ = finding.require_event(resources, lemmatiser, item, bare.needs)
    [[fit]], [notes], [verdict] = scoring.score_stimuli(
        resources, lemmatiser, [Stimulus(item)], [method], Options()
    )
    note = worded(notes)
    if fit is None or not (place := standing.standings(resources, bare.name, [event])[0]):
        raise NoScoreError(f"No score: {note}. Try another word or role, or a larger corpus.")
    counts, slot = resources.counts, resources.profile(event.role)
    [low], [high] = standing.intervals(resources, bare.name, [event])
    encoder_fit = None
    if bare is not method:
        [whole] = judging.judged(resources, lemmatiser, [Stimulus(item)])
        low, high, encoder_fit = whole.low, whole.high, whole.encoder_fit
    seen = dict(zip(*sparse.row(slot.counts, event.verb), strict=True))
    methods, references = describe(resources, [signature])
    entry, is_vf2 = dict(event.entries).get(event.role), bare.name == "vf2"
    noun, text = event.noun, counts.word(event.noun)
    if entry and entry != roles.ANY_NAME:
        noun, text = counts.index(roles.NOUN).get(entry, -1), entry
    if is_vf2:
        signals, role = grounds.of_vf2(resources, event)
    else:
        signals, role = grounds.of_vf1(resources, event), event.role
    described = dict(item.given).get(role, text) if role != event.role else text
    return Explanation(
        counts.word(event.verb),
        event.role,
        text,
        fit,
        scoring.significant(low),
        scoring.significant(high),
        int(seen.get(noun, 0)),
        int(slot.tokens[event.verb]),
        len(seen),
        worded(_count_notes(resources, lemmatiser.read(item.noun, roles.NOUN), noun, text, seen))
        or "",
        *place,
        signals,
        f"'{described}' as the {role}",
        grounds.strongest(resources, slot.fillers, event.verb, noun, "filler"),
        grounds.strongest(resources, associates(resources, roles.VERB), noun, event.verb, "verb"),
        note or "",
        methods,
        references,
        signature,
        encoder_fit=encoder_fit,
        listed=grounds.nearest_listed(resources, event) if is_vf2 else None,
        **verdict._asdict() if verdict else {},
    )
