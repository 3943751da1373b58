"""Check files of rated frames against ratings/GUIDE.md.

python scripts/check_ratings.py [FILE...]      # by default, all in ratings/
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from rated_frames import FOLDER, Frame, read_frames

#: A stock word has a low rating in more than this many of a file's twins, and seldom a high one.
STOCK_TWINS, STOCK_SHARE = 6, 0.75
#: The least share of a file's ratings that must be 3 or 4, the merely atypical.
LEAST_ATYPICAL = 0.25


def twin_faults(frames: list[Frame]) -> list[str]:
    """Frames with no twin beside them, and twins that are too alike."""
    faults = []
    position = 0
    while position < len(frames):
        first = frames[position]
        second = frames[position + 1] if position + 1 < len(frames) else None
        if second is None or first.ratings.keys() != second.ratings.keys():
            faults.append(f"{first.place}: the next line is no twin with the same eight fillers")
            position += 1
            continue
        moves = [abs(rating - second.ratings[word]) for word, rating in first.ratings.items()]
        if sum(move >= 2 for move in moves) < 2:
            faults.append(f"{first.place}: fewer than two fillers move by two points in its twin")
        position += 2
    return faults


def repeated_frames(frames: list[Frame]) -> list[str]:
    first_place: dict[str, str] = {}
    faults = []
    for frame in frames:
        if frame.text in first_place:
            faults.append(f"{frame.place}: the same frame as {first_place[frame.text]}")
        first_place.setdefault(frame.text, frame.place)
    return faults


def stock_words(frames: list[Frame]) -> list[str]:
    """Words that would give their rating away."""
    low_places, uses = defaultdict(list), Counter()
    for frame in frames:
        for word, rating in frame.ratings.items():
            uses[word] += 1
            if rating <= 3:
                low_places[word].append(frame.place.split(":")[1])
    return [
        f"'{word}' is a stock word; replace it in most of lines {', '.join(lines)}"
        for word, lines in low_places.items()
        if len(lines) > 2 * STOCK_TWINS and len(lines) > STOCK_SHARE * uses[word]
    ]


def check(path: Path) -> tuple[str, list[str]]:
    """A file's summary, and its faults."""
    frames, faults = read_frames(path)
    faults += twin_faults(frames) + repeated_frames(frames) + stock_words(frames)
    counts = Counter(rating for frame in frames for rating in frame.ratings.values())
    shares = {rating: counts[rating] / max(counts.total(), 1) for rating in range(1, 8)}
    if shares[3] + shares[4] < LEAST_ATYPICAL:
        faults.append(f"{path.name}: under {LEAST_ATYPICAL:.0%} of the ratings are 3 or 4")
    spread = " ".join(f"{rating}:{share:.0%}" for rating, share in shares.items())
    return f"{path.name}: {len(frames)} frames; {spread}", faults


if __name__ == "__main__":
    paths = [Path(name) for name in sys.argv[1:]] or [
        path for name in ("train", "join", "test") for path in sorted((FOLDER / name).iterdir())
    ]
    results = [check(path) for path in paths]
    for summary, faults in results:
        print(summary, *faults, sep="\n")
    sys.exit(any(faults for _, faults in results))
