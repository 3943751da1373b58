"""Rebuild the lists of words that are spelt in two ways, and of the relatives of particle verbs.

python scripts/build_variants.py /usr/share/wordnet     # Debian's wordnet-base
"""

import re
import sys
from collections import Counter
from pathlib import Path

import lemminflect

import verbfit
from verbfit.lexicon.entries import read_entries
from verbfit.lexicon.index import listed_words

ROOT = Path(__file__).parents[1]
TARGET = ROOT / "src" / "verbfit" / "data" / "wordnet"
#: From British letters to American. WordNet must also show that the two are one word.
RESPELLINGS = [
    pair.split(">")
    for pair in """our>or ise$>ize isation>ization iser$>izer yse>yze re$>er ence$>ense ogue$>og
    ae>e oe>e ^dough>do ough>ow oul>ol ous>us ll(?=er|or|ist|en)>l
    l$>ll l(?=ment|ful)>ll mme$>m ^aero>air grey>gray
    ^tyre>tire ^pyj>paj ^scep>skep ium$>um ellery>elry ette$>et oeuvre$>euver gement>gment
    osy$>ozy ghurt>gurt""".split()
]
PARTICLES = set("up down out off away back apart aside over on in around along through".split())


class WordNet:
    """One part of speech."""

    def __init__(self, folder: Path, pos: str) -> None:
        def rows(name: str) -> list[list[str]]:
            lines = (folder / f"{name}.{pos}").read_text().splitlines()
            return [line.partition("|")[0].split() for line in lines if not line.startswith(" ")]

        #: The commonest sense is first.
        self.senses = {row[0]: row[-int(row[2]) :] for row in rows("index")}
        self.members, self.parents = {}, {}
        for row in rows("data"):
            self.members[row[0]] = row[4 : 4 + 2 * int(row[3], 16) : 2]
            self.parents[row[0]] = [row[i + 1] for i, symbol in enumerate(row) if symbol == "@"]

    def spelling_pairs(self) -> list[tuple[str, str]]:
        pairs = []
        for british, senses in self.senses.items():
            for pattern, replacement in RESPELLINGS:
                american = re.sub(pattern, replacement, british)
                if american == british or not british.isalpha() or american not in self.senses:
                    continue
                first = self.senses[american][0]
                if first in senses and {british, american} <= set(self.members[first]):
                    pairs.append((british, american))
        return pairs

    def relatives(self, verb: str) -> list[str]:
        """The synonyms of its first sense, then the broader verbs, if that is their first too."""
        first = self.senses[verb][0]
        return [
            word
            for sense in (first, *self.parents[first])
            for word in self.members[sense]
            if word.isalpha() and sense in self.senses[word.lower()][:2]
        ]


def _forms(lemma: str, pos: str) -> dict[str, str]:
    forms = lemminflect.getAllInflections(lemma, pos) or lemminflect.getAllInflectionsOOV(
        lemma, pos
    )
    return {tag: spellings[0] for tag, spellings in forms.items()}


def spellings(wordnets: dict[str, WordNet]) -> list[str]:
    """A line for each form: its part of speech, both spellings, and the better known of them."""
    verbs, nouns = read_entries(ROOT / "lexicon")
    entries = {"VERB": set(verbs["verb"]), "NOUN": set(nouns["noun"])}
    listed, frequency = Counter(listed_words(verbs, nouns)), Counter()
    for word, count in verbfit.load().counts.words["word", "frequency"].rows():
        frequency[word] += count
    lines = set()
    for pos, wordnet in wordnets.items():
        for pair in wordnet.spelling_pairs():
            merits = [(word in entries[pos], listed[word], frequency[word]) for word in pair]
            if not any(map(any, merits)):
                continue
            british, american = (_forms(word, pos) for word in pair)
            for forms in [
                pair,
                *((british[tag], american[tag]) for tag in british.keys() & american),
            ]:
                if forms[0] != forms[1]:
                    lines.add(" ".join([pos.lower(), *forms, forms[merits.index(max(merits))]]))
    return sorted(lines)


def main(folder: Path) -> None:
    wordnets = {pos.upper(): WordNet(folder, pos) for pos in ("noun", "verb")}
    verbs = wordnets["VERB"]
    phrasal = [
        " ".join([verb, *relatives])
        for verb in verbs.senses
        if verb.partition("_")[2] in PARTICLES and (relatives := verbs.relatives(verb))
    ]
    files = {
        "spellings.txt": [
            "# Part of speech; British; American; the one that the lexicon knows better."
        ],
        "phrasal.txt": ["# A particle verb, then its synonyms and broader verbs in WordNet 3.0."],
    }
    files["spellings.txt"] += spellings(wordnets)
    files["phrasal.txt"] += phrasal
    for name, lines in files.items():
        (TARGET / name).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
