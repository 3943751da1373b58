"""Rebuild the bundled noun taxonomy from WordNet 3.0's database files.

    python scripts/build_wordnet.py /usr/share/wordnet     # Debian's wordnet-base

The table has the columns of any taxonomy that verbfit reads: word, class, parent.
"""

import re
import sys
from pathlib import Path

import polars as pl

TARGET = Path(__file__).parents[1] / "src" / "verbfit" / "data" / "wordnet"


def main(source: Path) -> None:
    index, data = ((source / name).read_text().splitlines() for name in ("index.noun", "data.noun"))
    licence = [re.sub(r"^ +\d+ ", "", line).rstrip() for line in data if line.startswith(" ")]
    if not any("WordNet 3.0" in line for line in licence):
        sys.exit(f"{source} is not WordNet 3.0.")

    senses = {}
    for fields in (line.split() for line in index if not line.startswith(" ")):
        senses[fields[0]] = fields[-int(fields[2]) :]  # The commonest sense is first.
    names, parents = {}, {}
    for fields in (line.partition("|")[0].split() for line in data if not line.startswith(" ")):
        synset, word = fields[0], fields[4].lower()
        names[synset] = f"{word}.n.{senses[word].index(synset) + 1:02}"
        parents[synset] = [
            fields[i + 1] for i, symbol in enumerate(fields) if symbol in ("@", "@i")
        ]

    rows = [(word, names[synset], None) for word, synsets in senses.items() for synset in synsets]
    rows += sorted((None, names[c], names[p]) for c, above in parents.items() for p in above)
    table = pl.DataFrame(rows, dict.fromkeys(["word", "class", "parent"], pl.String), orient="row")
    TARGET.mkdir(exist_ok=True)
    table.write_parquet(TARGET / "nouns.parquet", compression_level=22)
    (TARGET / "LICENSE").write_text("\n".join(licence) + "\n")
    print(f"{len(senses):,} nouns, {len(names):,} classes")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
