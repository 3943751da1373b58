"""Frames from a user's own sentences, each with a gap (___) or a marked noun."""

import re
from collections.abc import Sequence

from verbfit import roles
from verbfit.notes import EVENT_DOUBTS, Kind, has_kind, worded
from verbfit.query.finding import find_words
from verbfit.reading import headings
from verbfit.reading.files import lines, programs
from verbfit.reading.markup import GAP
from verbfit.reading.rows import read_stimuli
from verbfit.reading.stimulus import Stimulus
from verbfit.spaces.resources import Resources
from verbfit.tables.columns import heading
from verbfit.tables.read import Table, TableLike, read_table
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.workbench.items.frames import Failure, Frame
from verbfit.workbench.items.gaps import Gap, gap_of, is_plural

_GAP_OR_MARK = re.compile(rf"{GAP.pattern}|\*[^*]+\*")
_MARKED_ARTICLE = re.compile(
    r"\*((?:the|an?|my|your|his|her|our|their) )(?=[^*]+\*)", re.IGNORECASE
)
#: A gap is read with one of these in it; the second, where only a plural is grammatical.
_STAND_INS = ("thing", "things")
#: What is said of the stand-in, or of what `vf2` leaves out, is not true of the item.
_NOT_OF_THE_ITEM = {Kind.CONTENTS, Kind.SET_ASIDE, Kind.NEGATED, Kind.CONTEXT, Kind.SEQUEL}


def _is_header(cells: Sequence[str]) -> bool:
    return not {"sentence", "frame"}.isdisjoint(map(heading, cells))


def open_frames(source: TableLike, encoding: str | None) -> Table:
    """A table of frames, or a file with one to a line. They come in a column `sentence`."""
    table = read_table(
        source, _is_header, encoding, layouts=[programs.refuse, lines.sentence_lines]
    )
    if not (column := table.column("sentence") or table.column("frame")):
        raise table.missing("'sentence'", "Give each frame as in: The chef sliced the ___.")
    return table.with_frame(table.frame.rename({column: "sentence"}))


def _read(resources: Resources, texts: list[str], pipeline: str | None) -> list[Stimulus]:
    def with_(word: str) -> list[Stimulus]:
        filled = [GAP.sub(f"*{word}*", text) for text in texts]
        table = read_table({"sentence": filled}, bool)
        return read_stimuli(table, resources.inflections, None, pipeline).rows

    def is_in_doubt(stimulus: Stimulus) -> bool:
        return stimulus.item.is_empty or has_kind(stimulus.item.notes, *EVENT_DOUBTS)

    return [min(both, key=is_in_doubt) for both in zip(*map(with_, _STAND_INS), strict=True)]


def _gap(stimulus: Stimulus, marked: str) -> Gap:
    """A noun that is to be replaced also shows the number that is wanted."""
    gap, sentence = Gap.ANY, stimulus.text.text if stimulus.text else ""
    for event in stimulus.events:
        for noun in event.arguments:
            if noun.is_marked:
                gap = gap & gap_of(sentence, noun, event) or gap
    if marked:
        return Gap.PLURAL if is_plural(marked) else gap & Gap.SINGULAR or Gap.SINGULAR
    return gap


def own_frames(resources: Resources, source: Table, pipeline: str | None) -> list[Frame | Failure]:
    texts = [
        _MARKED_ARTICLE.sub(r"\1*", " ".join(text.split())) for text in source.words("sentence")
    ]
    stimuli, contexts = _read(resources, texts, pipeline), headings.contexts(source)
    lemmatiser = Lemmatiser(resources.inflections, base_verbs=True)
    items = [stimulus.item._replace(noun=_STAND_INS[0]) for stimulus in stimuli]
    is_english = resources.counts.language.is_english
    frames: list[Frame | Failure] = []
    for row, words in enumerate(find_words(resources, lemmatiser, items, "nearest")):
        item, gaps, why = stimuli[row].item, list(_GAP_OR_MARK.finditer(texts[row])), None
        if len(gaps) != 1:
            why = "a frame needs one gap (___) or one *marked* noun"
        elif item.is_empty or item.whole:
            why = worded(stimuli[row].notes) or "the gap is not for a verb's noun; reword the frame"
        elif not words.event:
            why = worded(words.notes)
        if why or not words.event:
            frames.append(Failure(None, source.place(row), why or ""))
            continue
        frames.append(
            Frame(
                words.event.verb,
                item.role,
                ((roles.VERB, item.verb), *item.given),
                words.event.given,
                (texts[row][: gaps[0].start()], texts[row][gaps[0].end() :]),
                contexts[row].strip(),
                _gap(stimuli[row], gaps[0][0].strip("*_")) if is_english else None,
                is_users=True,
                notes=tuple(note for note in item.notes if note.kind not in _NOT_OF_THE_ITEM),
            )
        )
    return frames
