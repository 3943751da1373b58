"""Rebuild the tables by which English sentences are read: each word's forms, and its habits.

    python scripts/build_usage.py CORPUS...      # the English corpus, as CoNLL-U

No table pairs a verb with a noun, so none can lead the reader to repair an anomaly.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import lemminflect
import polars as pl
from lemminflect.core.Inflections import Inflections

import verbfit
from verbfit.lexicon import kinds
from verbfit.lexicon.entries import read_entries
from verbfit.reading.english import dictionary

ROOT = Path(__file__).parents[1]
TARGET = ROOT / "src" / "verbfit" / "data" / "usage"
_COLUMNS = "id form lemma pos tag features head label enhanced misc".split()
#: Penn's tags, less the distinctions that the grammar does not use.
_TAGS = {"NNPS": "NNP", "JJR": "JJ", "JJS": "JJ", "RBR": "RB", "RBS": "RB", "VBP": "VB"}
_OPEN_TAGS = ["NN", "NNS", "NNP", "JJ", "RB", "VB", "VBZ", "VBD", "VBN", "VBG"]
#: A use that the dictionary lacks must be seen so often, and make up this share of its form's.
LEAST_COUNT, LEAST_SHARE = 5, 0.1
LEAST_USES, LEAST_HABIT, LEAST_PAIR = 10, 2, 3


def read_tokens(path: Path) -> pl.DataFrame:
    tokens = pl.read_csv(
        path,
        separator="\t",
        has_header=False,
        comment_prefix="#",
        quote_char=None,
        schema=dict.fromkeys(_COLUMNS, pl.String),
    )
    place, head = pl.col("id").cast(pl.Int64), pl.col("head").cast(pl.Int64)
    return (
        tokens.drop_nulls("label")
        .with_columns(row=pl.int_range(pl.len()))
        .select(
            "row",
            "pos",
            "label",
            form=pl.col("form").str.to_lowercase(),
            lemma=pl.col("lemma").str.to_lowercase(),
            tag=pl.col("tag").replace(_TAGS),
            parent=pl.when(head > 0).then(pl.col("row") + head - place),
        )
    )


def habits_in(tokens: pl.DataFrame) -> pl.DataFrame:
    """How often each verb and noun has each kind of dependent."""
    label, row = pl.col("label"), pl.col("row")

    def parents(condition: pl.Expr) -> pl.Series:
        return tokens.filter(condition)["parent"].implode()

    has_to = row.is_in(parents((label == "aux") & (pl.col("form") == "to")))
    has_subject = row.is_in(parents(label.is_in(["nsubj", "nsubjpass"])))
    has_object = pl.col("parent").is_in(parents(label == "dobj"))
    is_complement = label.is_in(["xcomp", "ccomp"])
    habit = (
        pl.when(label.is_in(["dobj", "nsubjpass"]))
        .then(pl.lit("object"))
        .when((label == "dative") & (pl.col("pos") != "ADP"))
        .then(pl.lit("two objects"))
        .when(label.is_in(["acomp", "oprd"]) & (pl.col("pos") == "ADJ"))
        .then(pl.lit("adjective"))
        .when(is_complement & has_to & (has_object | has_subject))
        .then(pl.lit("object and infinitive"))
        .when((is_complement | (label == "acl")) & has_to)
        .then(pl.lit("infinitive"))
        .when((label == "xcomp") & (pl.col("tag") == "VBG"))
        .then(pl.lit("gerund"))
        .when((label == "ccomp") & (row > pl.col("parent")))
        .then(pl.lit("clause"))
        .when(label == "prt")
        .then(
            pl.when(has_object).then(pl.lit("object and ")).otherwise(pl.lit(""))
            + "prt:"
            + pl.col("form")
        )
        .when(label.is_in(["prep", "dative"]) & (row > pl.col("parent")))
        .then(
            pl.when(has_object).then(pl.lit("object and ")).otherwise(pl.lit(""))
            + "prep:"
            + pl.col("form")
        )
        .when(label.is_in(["det", "poss", "nummod"]) & (pl.col("tag").gather("parent") == "NN"))
        .then(pl.lit("determiner"))
    )
    of_parent = {name: pl.col(name).gather("parent") for name in ("lemma", "pos")}
    dependents = tokens.select(**of_parent, habit=habit)
    is_head = ~label.is_in(["compound", "amod", "nmod"])
    tallies = {
        "uses": is_head,
        "singular": is_head & (pl.col("tag") == "NN"),
        "modifies": label == "compound",
    }
    selves = [
        tokens.filter(condition).select("lemma", "pos", habit=pl.lit(name))
        for name, condition in tallies.items()
    ]
    pairs = pl.concat([dependents, *selves]).drop_nulls()
    return pairs.filter(pl.col("pos").is_in(["NOUN", "VERB"])).group_by(pl.all()).len("count")


def _dictionary() -> dict[tuple[str, str], list[str]]:
    """For each form and tag that the inflector lists, its lemmas."""
    lemmas = defaultdict(list)
    for lemma in filter(str.islower, Inflections()._getInflDict()):
        forms = lemminflect.getAllInflections(lemma)
        if "VBD" in forms:  # *Mowed* is a participle too, beside *mown*.
            regular = [form for form in forms["VBD"] if form.endswith("ed") or "VBN" not in forms]
            forms["VBN"] = (*forms.get("VBN", ()), *regular)
        for tag, spellings in forms.items():
            for form in spellings:
                lemmas[form, _TAGS.get(tag, tag)].append(lemma)
    return lemmas


def forms_table(counted: pl.DataFrame) -> pl.DataFrame:
    """`form`, `tag`, `lemma`, `count`, and whether the dictionary lists that use."""
    counts = Counter({(form, tag): count for form, tag, count in counted.rows()})
    totals = Counter(dict(counted.group_by("form").agg(pl.sum("count")).rows()))
    listed = _dictionary()
    rows = []
    for (form, tag), lemmas in listed.items():
        base = "VB" if tag.startswith("VB") else "NN"
        lemma = max(lemmas, key=lambda lemma: counts[lemma, base])
        rows.append((form, tag, lemma, counts[form, tag], True))
    for (form, tag), count in counts.items():
        if (form, tag) not in listed and count >= max(LEAST_COUNT, LEAST_SHARE * totals[form]):
            pos = "VERB" if tag.startswith("VB") else "NOUN"
            is_inflected = tag in ("NNS", "VBZ", "VBD", "VBN", "VBG")
            guesses = lemminflect.getLemma(form, pos) if is_inflected else ()
            rows.append((form, tag, (*guesses, form)[0], count, False))
    table = pl.DataFrame(rows, ["form", "tag", "lemma", "count", "is_listed"], orient="row")
    return table.filter(pl.col("tag").is_in(_OPEN_TAGS)).sort("form", "tag")


def listed_habits() -> pl.DataFrame:
    """Which nouns are living beings, which are compounds, and which particle verbs there are."""
    verbs, nouns = read_entries(ROOT / "lexicon")
    rows = []
    for noun, senses in nouns["noun", "kinds"].rows():
        if kinds.of(senses.partition(";")[0]) & kinds.of("being group"):
            rows.append((noun, "NOUN", "being", 1))
        if " " in noun:
            rows.append((noun, "NOUN", "compound", 1))
    for verb, role in verbs["verb", "role"].rows():
        if role in ("agent", "patient") or role.startswith("prep:"):
            rows.append((verb, "VERB", f"listed {role}", 1))
    in_wordnet = pl.read_parquet(TARGET.parent / "wordnet" / "nouns.parquet")["word"].drop_nulls()
    for noun in set(in_wordnet):
        if noun.count("_") == 1:
            rows.append((noun.replace("_", " "), "NOUN", "in WordNet", 1))
    return pl.DataFrame(rows, ["lemma", "pos", "habit", "count"], orient="row")


def frequent_pairs() -> pl.DataFrame:
    """Nouns that often stand together, such as *lunch break*, from the bundled model's counts."""
    counts = verbfit.load().counts
    words = pl.lit(counts.words["word"])
    arcs = counts.arcs.filter(pl.col("relation") == "compound", pl.col("count") >= LEAST_PAIR)
    pair = pl.concat_str(words.gather("dependent"), words.gather("head"), separator=" ")
    table = arcs.select(
        lemma=pair, pos=pl.lit("NOUN"), habit=pl.lit("pair"), count=pl.lit(1, pl.Int64)
    )
    return table.filter(pl.col("lemma").str.contains("^[a-z]+ [a-z]+$")).unique()


def write_particle_verbs(habits: pl.DataFrame) -> None:
    """Those that the reader finds, from the tables just written, where a preposition could be."""
    verbs = habits.filter(pl.col("lemma").str.contains("^[a-z]+$"), pos="VERB", habit="uses")
    phrases = [
        f"{verb} {word}"
        for verb in verbs["lemma"]
        for word in "along around down in off on out over through up".split()
        if dictionary.habits(verb, "VERB")[f"prep:{word}"] and dictionary.is_particle(verb, word)
    ]
    (TARGET / "particle-verbs.txt").write_text("\n".join(phrases) + "\n")


def main(paths: list[Path]) -> None:
    forms, habits = [], []
    for path in paths:
        tokens = read_tokens(path)
        words = tokens.filter(pl.col("form").str.contains(r"^\p{L}+$"))
        forms.append(words.group_by("form", "tag").len("count"))
        habits.append(habits_in(tokens))
    counted, seen = (
        pl.concat(parts).group_by(pl.exclude("count")).agg(pl.col("count").sum().cast(pl.Int64))
        for parts in (forms, habits)
    )
    seen = seen.filter(
        pl.col("count") >= LEAST_HABIT, pl.col("count").max().over("lemma", "pos") >= LEAST_USES
    )
    # The empty lemma stands for all words together.
    totals = seen.group_by("pos", "habit").agg(pl.sum("count"))
    totals = totals.select(pl.lit("").alias("lemma"), pl.all())
    TARGET.mkdir(exist_ok=True)
    tables = {
        "forms": forms_table(counted),
        "habits": pl.concat([seen, totals, listed_habits(), frequent_pairs()]).sort(
            "lemma", "pos", "habit"
        ),
    }
    for name, table in tables.items():
        table.write_parquet(TARGET / f"{name}.parquet", compression_level=22, statistics=False)
        print(f"{name}: {len(table):,} rows")
    write_particle_verbs(tables["habits"])


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:]))) if sys.argv[1:] else sys.exit(__doc__)
