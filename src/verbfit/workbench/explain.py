"""Why a noun got its score."""

import textwrap
from dataclasses import dataclass

import numpy as np
import polars as pl

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats
from verbfit.errors import NoScoreError
from verbfit.measures.events import Event, Item
from verbfit.measures.methods import METHODS, RECOMMENDED
from verbfit.measures.options import Options
from verbfit.measures.vf1.score import WEIGHTS, Vf1
from verbfit.measures.vf1.signals import SHARPNESS, SIGNALS, Neighbours, associates, slot_signals
from verbfit.measures.vf1.uncertainty import intervals
from verbfit.query import scoring
from verbfit.spaces.resources import Resources
from verbfit.tables.columns import VECTOR_DIGITS, rounded
from verbfit.tables.write import render
from verbfit.version import __version__
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.workbench.details import standing

SHOWN = 6
_REFERENCES = {
    "Baroni": "Baroni, M., & Lenci, A. (2010). Distributional Memory: A general framework for "
    "corpus-based semantics. Computational Linguistics, 36(4), 673-721.",
    "Erk": "Erk, K., Padó, S., & Padó, U. (2010). A flexible, corpus-driven model of regular and "
    "inverse selectional preferences. Computational Linguistics, 36(4), 723-763.",
    "Miller": "Miller, G. A. (1995). WordNet: A lexical database for English. Communications of "
    "the ACM, 38(11), 39-41.",
    "Zhang": "Zhang, H., Ding, H., & Song, Y. (2019). SP-10K: A large-scale evaluation set for "
    "selectional preference acquisition. Proceedings of ACL.",
}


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
    #: Its place among `nouns` nouns for the slot, the other arguments aside.
    rank: int
    nouns: int
    percentile: float
    #: What each signal adds to the log-odds, beyond what it does for the median noun.
    signals: pl.DataFrame
    #: The slot's fillers that count most for this noun; and the verbs that it occurs with.
    fillers: pl.DataFrame
    contexts: pl.DataFrame
    note: str
    methods: str
    references: tuple[str, ...]
    signature: str

    def table(self) -> pl.DataFrame:
        """Everything, as rows of `section`, `name`, `value` and `text`."""
        rows: list[tuple[str, str, float | None, str | None]] = []
        for name, value in vars(self).items():
            if isinstance(value, pl.DataFrame):
                rows += [(name, row[0], row[-1], None) for row in value.rows()]
            elif isinstance(value, int | float):
                rows.append(("score", name, value, None))
            else:
                rows += [
                    ("text", name, None, text)
                    for text in ([value] if isinstance(value, str) else value)
                    if text
                ]
        schema = {"section": pl.String, "name": pl.String, "value": pl.Float64, "text": pl.String}
        return rounded(pl.DataFrame(rows, schema, orient="row")).with_columns(
            signature=pl.lit(self.signature)
        )

    def __str__(self) -> str:
        def shown(title: str, table: pl.DataFrame) -> str:
            return f"{title}\n{textwrap.indent(render(table, 'table').decode(), '  ')}"

        facts = [
            f"'{self.noun}' as the {self.role} of '{self.verb}': {self.fit:.2f} (95% interval "
            f"{self.low:.2f} to {self.high:.2f})",
            f"Seen {self.pair_count:,} times among the slot's {self.slot_count:,} tokens of "
            f"{self.slot_fillers:,} fillers.",
            f"Rank {self.rank:,} of {self.nouns:,} nouns for this slot.",
            *([f"Note: {self.note}."] if self.note else []),
        ]
        return "\n".join(
            [
                "\n".join(facts) + "\n",
                shown(
                    "What each signal adds to the log-odds, against the median noun:", self.signals
                ),
                shown("The slot's fillers that count most for it:", self.fillers),
                shown("The verbs it occurs with that count most:", self.contexts),
                textwrap.fill(self.methods, 96, break_long_words=False) + "\n",
                *(textwrap.fill(text, 96, subsequent_indent="  ") for text in self.references),
            ]
        )


def methods_paragraph(resources: Resources, signature: str) -> str:
    manifest = resources.counts.manifest
    source = (
        f"a parsed corpus of {manifest.tokens:,} tokens"
        if manifest.tokens
        else "imported dependency counts"
    )
    taxonomy = "a noun taxonomy" if resources.own_taxonomy else "WordNet 3.0 (Miller, 1995)"
    return (
        f"Thematic fit was estimated with verbfit {__version__}, method {RECOMMENDED}, from "
        f"{source}"
        + (f" and from {taxonomy}" if resources.taxonomy else "")
        + (
            ". Syntactic relations stood in for semantic roles. "
            if manifest.roles == "syntax"
            else ". "
        )
        + "Like earlier distributional models (Baroni & Lenci, 2010; Erk, Padó, & Padó, 2010), the "
        "method compares a noun with the attested fillers of the verb's role. It also weighs the "
        "verbs that the noun occurs with, the pair's frequency, "
        + "animacy, "
        * bool(resources.taxonomy)
        + "and the event's other arguments. Scores run from 0 to 1, and are calibrated on human "
        f"plausibility ratings (Zhang, Ding, & Song, 2019). Signature: {signature}"
    )


def _strongest(
    resources: Resources, neighbours: Neighbours, owner: int, word: int, title: str
) -> pl.DataFrame:
    """The owner's neighbours that give most of the word's nearness to them."""
    space = resources.associations.space
    others, weights = neighbours(owner)
    others, weights = others[known := space.known[others]], weights[known]
    cosines = (space.rows(others) @ space.vector(word)).astype(np.float64)
    shares = weights * np.exp(SHARPNESS * cosines)
    table = pl.DataFrame(
        {
            title: resources.counts.words["word"].gather(others),
            "similarity": cosines,
            "share": shares / (shares.sum() or 1),
        }
    )
    return table.sort("share", title, descending=[True, False])[:SHOWN]


def _contributions(vf1: Vf1, event: Event, everyone: Floats) -> pl.DataFrame:
    [signals], [context], [others] = vf1.parts([event])
    usual = np.nanmedian(everyone, axis=0)
    effects = dict(zip(SIGNALS, (signals - usual) * WEIGHTS.signals, strict=True))
    del effects["role"]  # It is the same for every noun.
    if event.given:
        effects |= {"relatedness": context, "other arguments' fit": others}
    return pl.DataFrame(
        {"signal": list(effects), "effect": np.round(list(effects.values()), 3) + 0.0}
    )


def explain(resources: Resources, lemmatiser: Lemmatiser, item: Item) -> Explanation:
    event, note = scoring.require_event(resources, lemmatiser, item)
    vf1, counts = Vf1(resources), resources.counts
    log_odds = vf1.event_log_odds([event])
    [(fit, remark)] = vf1.answers([event], log_odds)
    if fit is None:
        raise NoScoreError(f"No score: {remark}. Try another word or role, or a larger corpus.")
    slot, ([low], [high]) = resources.profile(event.role), intervals(resources, [event], log_odds)
    everyone = slot_signals(resources, event.role, event.verb)
    seen = dict(zip(*sparse.row(slot.counts, event.verb), strict=True))
    signature = scoring.sign_methods(resources, lemmatiser, [METHODS[RECOMMENDED]], Options())
    methods = methods_paragraph(resources, signature)
    return Explanation(
        counts.word(event.verb),
        event.role,
        counts.word(event.noun),
        float(f"{fit:.{VECTOR_DIGITS}g}"),
        float(low),
        float(high),
        int(seen.get(event.noun, 0)),
        int(slot.tokens[event.verb]),
        len(seen),
        *standing(vf1.log_odds(everyone), event.noun),
        _contributions(vf1, event, everyone),
        _strongest(resources, slot.fillers, event.verb, event.noun, "filler"),
        _strongest(resources, associates(resources, roles.VERB), event.noun, event.verb, "verb"),
        scoring.join_notes([note, remark]) or "",
        methods,
        tuple(text for author, text in _REFERENCES.items() if author in methods),
        signature,
    )
