"""List the seed words of one batch of rated frames, by the kind of frame to write for each.

    python scripts/rating_seeds.py BATCH

They come from the event lexicon's word lists, and from no dataset. No two batches share a word, so
a batch that is kept out of training is new in its labeller and in its seeds.
"""

import random
import sys
from collections import Counter
from pathlib import Path

from rated_frames import SEEDS_OF_KIND

ROOT = Path(__file__).parents[1]
#: For each round of training: its batches, and how far down the lists of words it reaches.
BATCHES, VERBS, NOUNS = (17, 22), (1700, 2600), (2700, 4900)
#: The kinds of frame that are built round a verb. The others start from a noun.
VERB_KINDS = {"verb", "roles", "phrase", "bare", "negation", "short"}


def _lines(folder: str) -> list[list[str]]:
    paths = sorted((ROOT / "lexicon" / folder).glob("*.txt"))
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines()]
    return [line.split("|") for line in lines if line and not line.startswith("#")]


def everyday_words(round_: int) -> tuple[list[str], list[str]]:
    """The commonest verbs, and the nouns that the lexicon most often lists as typical."""
    sensitive = set((ROOT / "src/verbfit/data/sensitive.txt").read_text("utf-8").split())
    verb_lines = _lines("verbs")
    verbs = list(dict.fromkeys(line[0] for line in verb_lines))
    listed = Counter(noun for line in verb_lines if len(line) > 3 for noun in line[3].split())
    verbs = [verb for verb in verbs if verb not in sensitive][: VERBS[round_]]
    taken = sensitive | set(verbs)
    return verbs, [noun for noun, _ in listed.most_common() if noun not in taken][: NOUNS[round_]]


def batches() -> list[dict[str, list[str]]]:
    drawn: list[dict[str, list[str]]] = []
    for round_, count in enumerate(BATCHES):
        used = {word for batch in drawn for words in batch.values() for word in words}
        verbs, nouns = ([w for w in words if w not in used] for words in everyday_words(round_))
        random.Random(1).shuffle(verbs)
        random.Random(2).shuffle(nouns)
        unused_verbs, unused_nouns = iter(verbs), iter(nouns)
        for _ in range(count):
            batch = {}
            for kind, counts in SEEDS_OF_KIND.items():
                unused = unused_verbs if kind in VERB_KINDS else unused_nouns
                if counts[round_]:
                    batch[kind] = [next(unused) for _ in range(counts[round_])]
            drawn.append(batch)
    return drawn


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for kind, words in batches()[int(sys.argv[1])].items():
        print(f"{kind}: {' '.join(words)}")
