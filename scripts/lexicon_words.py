"""List the words that the English event lexicon should hold, the commonest first.

    python scripts/lexicon_words.py verbs|nouns|more /usr/share/wordnet     # Debian's wordnet-base

They come from the bundled model's frequencies and WordNet 3.0, and from no dataset. `more` is for
when those are labelled: the nouns that the entries list, and everyday compounds, that still lack
an entry of their own.
"""

import sys
from collections import Counter
from pathlib import Path

import lemminflect
import polars as pl

import verbfit
from verbfit.lexicon.entries import read_entries
from verbfit.lexicon.index import listed_words

VERBS, NOUNS = 4000, 10_000
#: WordNet's files of animals, artifacts, body parts, foods, natural objects, people and plants.
CONCRETE = {5, 6, 8, 13, 17, 18, 20}
#: How often the two parts of a compound must be seen together.
LEAST_COMPOUND = 25
#: The files of artifacts and foods; and how often the entries must list each part of such a name.
EVERYDAY, LEAST_LISTED = {6, 13}, 25


def first_senses(wordnet: Path, pos: str) -> dict[str, tuple[int, bool]]:
    """For each word, the file of its first sense; and whether it is ever written in lower case."""
    files, plain = {}, set()
    for line in (wordnet / f"data.{pos}").read_text().splitlines():
        if not line.startswith(" "):
            fields = line.split()
            files[fields[0]] = int(fields[1])
            plain.update(fields[4 : 4 + 2 * int(fields[3], 16) : 2])
    lines = (line.split() for line in (wordnet / f"index.{pos}").read_text().splitlines())
    return {f[0]: (files[f[-int(f[2])]], f[0] in plain) for f in lines if not f[0].isdigit()}


def _frequencies(model: verbfit.Model, pos: str) -> dict[str, int]:
    rows = model.counts.words.filter(pos=pos)["word", "frequency"].rows()
    return {word.replace(" ", "_"): frequency for word, frequency in rows}


def _is_form(word: str, tag: str, frequency: dict[str, int]) -> bool:
    """Whether a lemmatiser has left an inflected form of a commoner word."""
    lemmas = lemminflect.getAllLemmas(word, tag).get(tag, (word,))
    return word not in lemmas and any(frequency.get(own, 0) > frequency[word] for own in lemmas)


def verbs(model: verbfit.Model, wordnet: Path) -> list[str]:
    known, frequency = first_senses(wordnet, "verb"), _frequencies(model, "verb")
    return [w for w in frequency if w in known and not _is_form(w, "VERB", frequency)][:VERBS]


def nouns(model: verbfit.Model, wordnet: Path) -> list[str]:
    known = {w: file for w, (file, plain) in first_senses(wordnet, "noun").items() if plain}
    frequency = _frequencies(model, "noun")
    real = [w for w in frequency if w in known and len(w) > 1 and w.replace("-", "").isalpha()]
    singular = [w for w in real if not _is_form(w, "NOUN", frequency)]
    others = [w for w in singular[NOUNS:] if known[w] in CONCRETE]
    plurals = [
        w + ending
        for w in singular[:NOUNS]
        for ending in ("s", "es")
        if known.get(w + ending) in CONCRETE
    ]
    words = model.counts.words["word"]
    pairs = (
        model.counts.arcs.filter(pl.col("relation").is_in(["compound", "adjective"]))
        .group_by(name=pl.lit(words).gather("dependent") + "_" + pl.lit(words).gather("head"))
        .agg(pl.sum("count"))
        .filter(pl.col("count") >= LEAST_COMPOUND)
        .sort("count", "name", descending=[True, False])
    )
    compounds = [name for name in pairs["name"] if known.get(name) in CONCRETE]
    return list(dict.fromkeys([*singular[:NOUNS], *others, *plurals, *compounds]))


def more(model: verbfit.Model, wordnet: Path) -> list[str]:
    lines, entries = read_entries(Path(__file__).parents[1] / "lexicon")
    listed = Counter(listed_words(lines, entries).str.replace_all(" ", "_"))
    # The corpus seldom names everyday things, but the entries' lists show which words are homely.
    homely = {word for word, count in listed.items() if count >= LEAST_LISTED}
    compounds = [
        word
        for word, (file, plain) in first_senses(wordnet, "noun").items()
        if plain and file in EVERYDAY and word.count("_") == 1 and set(word.split("_")) <= homely
    ]
    wanted = [word for word, count in listed.most_common() if count > 1] + compounds
    have = set(entries["noun"].str.replace_all(" ", "_"))
    return [word for word in dict.fromkeys(wanted) if word not in have]


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ("verbs", "nouns", "more"):
        sys.exit(__doc__)
    listed = {"verbs": verbs, "nouns": nouns, "more": more}[sys.argv[1]](
        verbfit.load(), Path(sys.argv[2])
    )
    print("\n".join(listed))
