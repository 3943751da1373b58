"""The model-labelled frames in ratings/, as ratings/GUIDE.md lays them out."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verbfit.reading.stimulus import Text

FOLDER = Path(__file__).parents[1] / "ratings"
GAP = "___"
FILLERS = 8
#: The ratings that each verdict stands for.
RATINGS = {"typical": (5, 7), "unlikely": (3, 4), "impossible": (2, 2), "violation": (1, 1)}
VERDICT_OF_RATING = {
    rating: verdict for verdict, (low, high) in RATINGS.items() for rating in range(low, high + 1)
}
#: The words that start with a vowel in spelling only, or in speech only.
_TAKES_AN = re.compile(
    r"(?!u[bcfklrst][aeiou]|uni(?![dmn])|eu|ewe|one\b)[aeiou]|h(?:our|onest|onou?r|eir)"
)
#: How many of a batch's 180 seed words go to each kind of frame, in each round of training. The
#: second has more of the kinds that an encoder is slow to learn.
SEEDS_OF_KIND = {
    "context": (40, 34),
    "story": (8, 7),
    "clause": (22, 10),
    "modifier": (20, 28),
    "agent": (14, 10),
    "verb": (17, 10),
    "roles": (10, 14),
    "phrase": (14, 10),
    "sense": (6, 5),
    "be": (6, 2),
    "physics": (7, 14),
    "negation": (4, 2),
    "bare": (12, 12),
    "aside": (0, 9),
    "short": (0, 13),
}


@dataclass(frozen=True)
class Frame:
    """A text with one gap, and the rating of each word that may fill it."""

    kind: str
    seed: str
    text: str
    ratings: dict[str, int]
    place: str  # The file and line


def read_frame(line: str, place: str) -> Frame:
    """One line of a file. A ValueError says what is wrong with it."""
    fields = line.split("|")
    if len(fields) != 4:
        raise ValueError("needs four fields: kind|seed|frame|fillers")
    kind, seed, text, fillers = fields
    if kind not in SEEDS_OF_KIND:
        raise ValueError(f"'{kind}' is no kind of frame")
    if re.findall("_+", text) != [GAP]:
        raise ValueError(f"needs exactly one {GAP}")
    ratings = {}
    for filler in fillers.split():
        if not re.fullmatch(r"[^=]+=[1-7]", filler):
            raise ValueError(f"'{filler}' is not word=rating, with a rating from 1 to 7")
        word, rating = filler.split("=")
        ratings[word.replace("_", " ")] = int(rating)
    if len(ratings) != FILLERS or len(fillers.split()) != FILLERS:
        raise ValueError(f"needs {FILLERS} different fillers")
    return Frame(kind, seed, text, ratings, place)


def read_frames(path: Path) -> tuple[list[Frame], list[str]]:
    """A file's frames, and a message for each line that is none."""
    frames, faults = [], []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1):
        if not line.strip():
            continue
        place = f"{path.name}:{number}"
        try:
            frames.append(read_frame(line, place))
        except ValueError as error:
            faults.append(f"{place}: {error}")
    return frames, faults


def filled(frame: Frame, word: str) -> "Text":
    from verbfit.reading.stimulus import Text  # Labellers check their files without verbfit.

    before, after = frame.text.split(GAP)
    article = r"\1n " if _TAKES_AN.match(word.lower()) else r"\1 "
    before = re.sub(r"\b([Aa])n? $", article, before)
    if re.search(r"(^|[.!?] )\W*$", before):
        word = word[0].upper() + word[1:]
    return Text(before + word + after, len(before), len(before) + len(word))


def frames_in(name: str) -> list[Frame]:
    """Of one file or folder in ratings/."""
    path = FOLDER / name
    paths = sorted(path.glob("*.txt")) if path.is_dir() else [path]
    return [frame for path in paths for frame in read_frames(path)[0]]
