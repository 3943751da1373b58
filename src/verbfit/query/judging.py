"""`vf3`'s answers: a score, a verdict, and a reason that is true of what decided."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from verbfit.lexicon.model import open_lexicon
from verbfit.measures.events import Answer, Verdict
from verbfit.measures.vf2.score import IMPOSSIBLE, TYPICAL, UNLIKELY, VERDICTS, VIOLATION
from verbfit.measures.vf3 import encoder, join
from verbfit.measures.vf3.score import judge
from verbfit.notes import DOUBTS, Kind, Notes
from verbfit.query.passages import Prepared, prepare
from verbfit.reading import shortened
from verbfit.reading.stimulus import Stimulus
from verbfit.spaces.resources import Resources
from verbfit.words.lemmatiser import Lemmatiser

#: Only so many of a sentence's modifiers are left out in turn, the nearest to its target.
_MODIFIERS_TRIED = 3
#: What `vf2` would set aside or could not judge, the encoder has read.
_MADE_GOOD = {Kind.SET_ASIDE, Kind.NEGATED, Kind.CONTEXT, Kind.SEQUEL, Kind.UNKNOWN, Kind.ANYTHING}
_WORDED = {TYPICAL: TYPICAL, UNLIKELY: UNLIKELY, IMPOSSIBLE: IMPOSSIBLE, VIOLATION: "a violation"}


class Judged(NamedTuple):
    """One stimulus under `vf3`."""

    fit: float | None
    notes: Notes
    verdict: str | None = None
    p_violation: float = math.nan
    #: The ends of the score's 95% interval.
    low: float | None = None
    high: float | None = None
    #: What the encoder says by itself; and `vf2`, if it has a say.
    encoder_fit: float | None = None
    encoder_verdict: str | None = None
    bare: Answer | None = None
    #: The chance of each rating from 1 to 7.
    chances: tuple[float, ...] = ()


def _notes(row: Prepared, bare: Answer | None) -> Notes:
    if bare is None:
        doubts = (note for note in row.event_notes if note.kind in DOUBTS)
        return (*row.notes, *doubts, Kind.ENCODER_ALONE())
    kept = (note for note in row.event_notes if note.kind not in _MADE_GOOD)
    return (*row.notes, *kept, *bare.notes)


def judged(
    resources: Resources, lemmatiser: Lemmatiser, stimuli: Sequence[Stimulus]
) -> list[Judged]:
    prepared = prepare(resources, lemmatiser, stimuli)
    results = [Judged(None, row.notes) for row in prepared]
    passages = {place: row.passage for place, row in enumerate(prepared) if row.passage}
    if not passages:
        return results
    judgements = judge(open_lexicon(resources), list(passages.values()))
    chances, alone = judgements.chances, judgements.encoder_chances
    fits, verdicts, (lows, highs) = (
        join.fit(chances),
        join.verdicts(chances),
        join.intervals(chances),
    )
    encoder_fits, encoder_verdicts = join.fit(alone), join.verdicts(alone)
    for k, place in enumerate(passages):
        row, bare = prepared[place], judgements.bare_answers[k]
        if math.isnan(fits[k]):
            results[place] = Judged(None, (Kind.TOO_LONG("text", encoder.MAX_PIECES, "pieces"),))
            continue
        results[place] = Judged(
            float(fits[k]),
            _notes(row, bare),
            VERDICTS[verdicts[k]] if row.can_have_verdict else None,
            float(chances[k, 0]),
            float(lows[k]),
            float(highs[k]),
            float(encoder_fits[k]),
            VERDICTS[encoder_verdicts[k]],
            bare,
            tuple(chances[k].tolist()),
        )
    return results


def _bare_verdict(row: Judged) -> Verdict | None:
    return row.bare.verdict if row.bare else None


def _may_turn_on_a_modifier(row: Judged) -> bool:
    """Where the bare event gets the same verdict, no modifier need be tried."""
    bare = _bare_verdict(row)
    if bare is None:
        return row.verdict not in (None, TYPICAL)
    return row.verdict not in (None, bare.verdict)


def _turning_parts(
    resources: Resources,
    lemmatiser: Lemmatiser,
    stimuli: Sequence[Stimulus],
    rows: Sequence[Judged],
) -> dict[int, str]:
    """For each row whose verdict is another without its context or a modifier, that reason."""
    reasons: dict[int, str] = {}

    def try_without(trials: list[tuple[int, str, Stimulus]]) -> None:
        shorter = judged(resources, lemmatiser, [stimulus for *_, stimulus in trials])
        for (place, part, _), less in zip(trials, shorter, strict=True):
            if less.verdict and less.verdict != rows[place].verdict:
                reasons.setdefault(
                    place, f"{part} decides: without it, this is {_WORDED[less.verdict]}"
                )

    try_without(
        [
            (place, "the context", shortened.without_context(stimulus))
            for place, stimulus in enumerate(stimuli)
            if stimulus.context and rows[place].verdict
        ]
    )
    try_without(
        [
            (place, f"'{modifier}'", less)
            for place, stimulus in enumerate(stimuli)
            if place not in reasons and _may_turn_on_a_modifier(rows[place])
            for modifier, less in shortened.without_each_modifier(stimulus, _MODIFIERS_TRIED)
        ]
    )
    return reasons


def _reason_of_the_parts(row: Judged) -> str:
    bare = _bare_verdict(row)
    if bare and bare.verdict == row.verdict:
        return bare.reason
    if bare and row.encoder_verdict and row.encoder_verdict != row.verdict:
        return (
            f"the encoder finds the whole {_WORDED[row.encoder_verdict]}, "
            f"and the lexicon finds the bare event {_WORDED[bare.verdict]}"
        )
    return "the encoder's judgement of the whole"


def with_reasons(
    resources: Resources,
    lemmatiser: Lemmatiser,
    stimuli: Sequence[Stimulus],
    rows: Sequence[Judged],
) -> list[Answer]:
    """`rows` are what `judged` gave for the stimuli."""
    turning = _turning_parts(resources, lemmatiser, stimuli, rows)
    answers = []
    for place, row in enumerate(rows):
        verdict = None
        if row.verdict:
            reason = turning.get(place) or _reason_of_the_parts(row)
            verdict = Verdict(row.verdict, row.p_violation, reason)
        answers.append(Answer(row.fit, row.notes, verdict))
    return answers
