"""How often a sentence is read as its label says. `calibration/SENTENCES.md` has the rules.

python scripts/reading.py tune      # lists the sentences that are read otherwise
python scripts/reading.py test      # only counts them, so that no rule is written for one
"""

import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

from calibration import FOLDER
from verbfit.languages import ENGLISH
from verbfit.notes import DOUBTS, has_kind, worded
from verbfit.reading.english.dictionary import is_compound, likely_uses
from verbfit.reading.sentences import Cell, Parse, read_sentences
from verbfit.reading.stimulus import Item


class Result(NamedTuple):
    """A labelled line, and what was read in its sentence."""

    line: list[str]
    item: Item
    is_right: bool

    @property
    def is_doubted(self) -> bool:
        """A note on a lemma, or on words that were set aside, casts no doubt."""
        return self.item.is_empty or has_kind(self.item.notes, *DOUBTS)


def is_same(typed: str, label: str) -> bool:
    """Whether a noun as it stands is a form of the labelled one.

    A labelled compound or name must be read whole. Dictionaries differ on *silver medal*, so a
    compound that verbfit's dictionary lists may be labelled by its head.
    """
    (*first, head), (*labelled, lemma) = (re.split("[ _]", t.lower()) for t in (typed, label))
    forms = {
        head,
        re.sub("ves$", "f", head),
        head.removesuffix("ren"),
        re.sub("men$", "man", head),
        re.sub("^people$", "person", head),
        *(use.lemma for use in likely_uses(head).values()),
    }
    is_whole = first == labelled or (not labelled and is_compound([*first, head]))
    return is_whole and lemma in forms | {head.removesuffix("s")}


def is_right(item: Item, verb: str, target: str, arguments: str) -> bool:
    """The verb, the target and every argument must be right, and there must be no other."""
    labelled = dict(pair.replace("_", " ").split("=") for pair in arguments.split())
    nouns = dict(item.given) | {item.role: item.noun}
    return (
        item.verb == verb.replace("_", " ")
        and ("event" if item.whole else item.role) == target.replace("_", " ")
        and nouns.keys() == labelled.keys()
        and all(is_same(nouns[role], noun) for role, noun in labelled.items())
    )


def labelled_lines(name: str) -> list[list[str]]:
    text = (FOLDER / f"sentences-{name}.txt").read_text("utf-8")
    return [line.split("|") for line in text.splitlines()]


def results(lines: Sequence[list[str]], parse: Parse | None = None) -> list[Result]:
    stimuli = read_sentences([Cell(line[1]) for line in lines], ENGLISH, parse)
    return [
        Result(line, stimulus.item, is_right(stimulus.item, *line[2:]))
        for line, stimulus in zip(lines, stimuli, strict=True)
    ]


def main(name: str) -> None:
    read = results(labelled_lines(name))
    wrong = [result for result in read if not result.is_right]
    for line, item, _ in wrong if name != "test" else ():
        doubts = worded(note for note in item.notes if note.kind in DOUBTS or item.is_empty)
        nouns = map("=".join, [(item.role, item.noun), *item.given])
        print(*line[1:], "\n   ", item.verb, *nouns, f"[{doubts}]" if doubts else "")
    print(
        f"{len(read) - len(wrong)} of {len(read)} right;",
        f"{sum(not result.is_doubted for result in wrong)} wrong, with no note;",
        f"{sum(result.is_right and result.is_doubted for result in read)} right, with one",
    )


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
