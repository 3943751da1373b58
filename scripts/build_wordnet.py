"""Rebuild the bundled noun taxonomy from WordNet 3.0's database files.

    python scripts/build_wordnet.py /usr/share/wordnet     # Debian's wordnet-base

The table has the columns of any taxonomy that verbfit reads: word, class, parent.
"""

import re
import sys
import textwrap
from pathlib import Path

import polars as pl

TARGET = Path(__file__).parents[1] / "src" / "verbfit" / "data" / "wordnet"
RUDE = {"ethnic_slur.n.01", "obscenity.n.02", "disparagement.n.01"}


def main(source: Path) -> None:
    index, data = ((source / name).read_text().splitlines() for name in ("index.noun", "data.noun"))
    licence = [re.sub(r"^ +\d+ ", "", line).rstrip() for line in data if line.startswith(" ")]
    if not any("WordNet 3.0" in line for line in licence):
        sys.exit(f"{source} is not WordNet 3.0.")

    senses = {}
    for fields in (line.split() for line in index if not line.startswith(" ")):
        senses[fields[0]] = fields[-int(fields[2]) :]  # The commonest sense is first.
    names, parents, usages, words = {}, {}, {}, {}
    for fields in (line.partition("|")[0].split() for line in data if not line.startswith(" ")):
        synset, word = fields[0], fields[4].lower()
        names[synset] = f"{word}.n.{senses[word].index(synset) + 1:02}"
        usages[synset] = [fields[i + 1] for i, symbol in enumerate(fields) if symbol == ";u"]
        words[synset] = [own.lower() for own in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
        parents[synset] = [
            fields[i + 1] for i, symbol in enumerate(fields) if symbol in ("@", "@i")
        ]

    rows = [(word, names[synset], None) for word, synsets in senses.items() for synset in synsets]
    rows += sorted((None, names[c], names[p]) for c, above in parents.items() for p in above)
    table = pl.DataFrame(rows, dict.fromkeys(["word", "class", "parent"], pl.String), orient="row")
    TARGET.mkdir(exist_ok=True)
    table.write_parquet(TARGET / "nouns.parquet", compression_level=22)
    (TARGET / "LICENSE").write_text("\n".join(licence) + "\n")
    rude = [own for own, domains in usages.items() if RUDE & {names.get(d) for d in domains}]
    marked = sorted({word for synset in rude for word in words[synset] if word.isalpha()})
    about = "# Nouns with a sense that WordNet 3.0 marks as a slur, obscene or disparaging.\n"
    (TARGET / "marked.txt").write_text(about + textwrap.fill(" ".join(marked), 100) + "\n")
    print(f"{len(senses):,} nouns, {len(names):,} classes")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
