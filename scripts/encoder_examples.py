"""The rated texts that the encoder learns from. All are model-labelled."""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rated_frames import RATINGS, Frame, filled

import verbfit
from calibration import read_events, read_graded
from verbfit import roles
from verbfit.query.passages import prepare
from verbfit.reading.stimulus import Item, Stimulus, Text
from verbfit.words.lemmatiser import Lemmatiser

#: Those for each step of calibration/graded.txt, whose rarest fillers are still possible.
_GRADES = {7: (7, 7), 6: (6, 7), 5: (5, 6), 4: (4, 5), 3: (4, 4), 2: (3, 4), 1: (3, 3)}
#: One item of calibration/ in so many is kept out of training, for the join.
_KEPT_OUT = 3
#: The shares of twins that are shown with no mark, and with no final full stop.
UNMARKED, UNFINISHED = 0.2, 0.25


class Example(NamedTuple):
    """A text, and the lowest and highest rating that it may have."""

    text: Text
    lowest: int
    highest: int


#: Examples that are learnt in one step, and ranked against one another.
Group = list[Example]


def _shown(text: Text, *, unmarked: bool, unfinished: bool) -> Text:
    if unfinished and text.text[text.stop :] == ".":
        text = text._replace(text=text.text[:-1])
    return Text.whole(text.text) if unmarked else text


def twin_groups(frames: list[Frame], rng: random.Random) -> Iterator[Group]:
    """Each pair of twins as two groups, of four fillers in both frames."""
    for twins in zip(frames[::2], frames[1::2], strict=True):
        words = rng.sample(sorted(twins[0].ratings), len(twins[0].ratings))
        for half in (words[:4], words[4:]):
            style = {"unmarked": rng.random() < UNMARKED, "unfinished": rng.random() < UNFINISHED}
            yield [
                Example(_shown(filled(frame, word), **style), *[frame.ratings[word]] * 2)
                for frame in twins
                for word in half
            ]


def rated_items(*, kept_out: bool) -> list[list[tuple[Item, tuple[int, int]]]]:
    """The bare events of calibration/, in groups that share a frame, with their ratings."""
    groups = defaultdict(list)
    table, items = read_events("tune")
    for (number, verdict), item in zip(table["item", "verdict"].rows(), items, strict=True):
        groups[number].append((item, RATINGS[verdict]))
    for role in roles.ROLES:
        for grade, item in zip(*read_graded(role), strict=True):
            groups[item.verb, role].append((item, _GRADES[grade]))
    return [g for place, g in enumerate(groups.values()) if (place % _KEPT_OUT == 0) == kept_out]


@cache
def event_groups() -> list[Group]:
    """Those that are for training, as their plain sentences. None is also in the test set."""
    resources, tested = verbfit.load().resources, set(read_events("test")[1])
    lemmatiser, groups = Lemmatiser(resources.inflections, base_verbs=True), []
    for rated in rated_items(kept_out=False):
        rated = [(item, ratings) for item, ratings in rated if item not in tested]
        rows = prepare(resources, lemmatiser, [Stimulus(item) for item, _ in rated])
        pairs = zip(rows, rated, strict=True)
        groups.append([Example(row.passage.text, *ends) for row, (_, ends) in pairs if row.passage])
    return groups
