"""The known datasets as tasks."""

import dataclasses
from collections.abc import Callable

import polars as pl

from verbfit.evaluation import passage_sets
from verbfit.evaluation.registry import DATA, Dataset, Part
from verbfit.evaluation.tasks import Task, make_task
from verbfit.tables.read import Table, parse_table


def _bicknell(table: pl.DataFrame) -> pl.DataFrame:
    table = table.rename({"cong_patient": "congruent", "incong_patient": "incongruent"})
    pairs = table.with_row_index("item", 1).unpivot(
        index=["item", "agent", "verb"], variable_name="condition", value_name="patient"
    )
    return pairs.sort("item", "condition")


def _eventsadapt(table: pl.DataFrame) -> pl.DataFrame:
    item = pl.concat_str("ItemNum", "Voice", separator=" ")
    return table.select("ItemNum", item=item, condition="Plausibility", sentence="Sentence")


def _eventsrev(table: pl.DataFrame) -> pl.DataFrame:
    return table.select(item="ItemNum", condition="Plausibility", sentence="Sentence")


def _chow(table: pl.DataFrame) -> pl.DataFrame:
    number, order = (pl.col("item").str.split("-").list.get(part) for part in (0, 1))
    return table.select(
        item=number,
        condition=order.replace_strict({"a": "typical", "b": "implausible"}),
        sentence=pl.format(
            "{} *{}*.",
            pl.col("context").str.strip_chars(),
            pl.col("target").str.split("|").list.first(),
        ),
    )


def _kim(table: pl.DataFrame) -> pl.DataFrame:
    """Each violation whose noun suits the verb, against its control in the passive."""
    names = {"Attraction Violation": "violation", "Passive Control": "control"}
    return table.filter(pl.col("Condition").is_in(list(names))).select(
        item="Context",
        condition=pl.col("Condition").replace_strict(names),
        sentence=pl.col("Sentence").str.replace(r" \.$", "."),
    )


def _pap(table: pl.DataFrame) -> pl.DataFrame:
    words = pl.col("event").str.split(" ").list
    ratings = pl.col("rating").str.extract_all(r"\d").cast(pl.List(pl.Float64))
    return table.select(
        subject=words.get(0), verb=words.get(1), object=words.get(2), rating=ratings.list.mean()
    )


def _across(table: pl.DataFrame) -> pl.DataFrame:
    """The violations and the middle condition of triplets, no longer tied to their items."""
    middle = pl.col("condition").replace(["implausible", "coercion"], "unlikely")
    rows = table.with_columns(middle).filter(pl.col("condition").is_in(["unlikely", "violation"]))
    return rows.rename({"item": "triplet"})


def _dtfit_time(table: pl.DataFrame) -> pl.DataFrame:
    """A column for each preposition; a row fills one of them, which is its target."""
    markers = table["LM"].unique().sort()
    filled = (pl.when(LM=marker).then("TIME").alias(f"prep:{marker}") for marker in markers)
    return table.select(
        "SUBJECT", "VERB", "OBJECT", *filled, "mean_rat", target="prep:" + pl.col("LM")
    )


def _inverted(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(pl.col("label").replace_strict({"yes": "no", "no": "yes"}))


def _raters(table: pl.DataFrame) -> pl.DataFrame:
    """Each verb's mean acceptability with no object, after z-scoring within each rater."""
    rating = pl.col(r"^part\d+$").cast(pl.Float64)
    rows = table.select("verb", rating=pl.mean_horizontal((rating - rating.mean()) / rating.std()))
    return rows.group_by("verb", maintain_order=True).mean()


_RESHAPES: dict[str, Callable[[pl.DataFrame], pl.DataFrame]] = {
    "bicknell": _bicknell,
    "eventsadapt": _eventsadapt,
    "eventsrev": _eventsrev,
    "chow": _chow,
    "kim": _kim,
    "pap": _pap,
    "across": _across,
    "dtfit_time": _dtfit_time,
    "inverted": _inverted,
    "raters": _raters,
    "metusalem": passage_sets.metusalem,
    "metusalem_related": passage_sets.metusalem_related,
    "ito": passage_sets.ito,
    "sentence_pairs": passage_sets.sentence_pairs,
    "sentences_across": passage_sets.sentences_across,
    "jouravlev": passage_sets.jouravlev,
    "adept": passage_sets.adept,
    "amouyal": passage_sets.amouyal,
    "peelle": passage_sets.peelle,
}


def load_task(dataset: Dataset, part: Part) -> Task:
    data = (
        DATA / "stimuli" / part.shipped if part.shipped else dataset.path(part.file)
    ).read_bytes()
    if part.header:
        data = part.header.encode() + b"\n" + data
    if " " in part.header:
        data = data.replace(b" ", b"\t")
    name = dataset.title(part)
    if part.file.endswith((".json", ".jsonl")):
        read = pl.read_ndjson if part.file.endswith(".jsonl") else pl.read_json
        frame = read(data, infer_schema_length=None)
    else:
        frame = parse_table(data, name, bool, "utf-8").frame[: part.rows]
    frame = frame.filter(**part.keep) if part.keep else frame
    frame = _RESHAPES[part.reshape](frame) if part.reshape else frame
    task = make_task(
        Table(frame, name), gold=part.gold, cluster=part.cluster, target=part.target, role=part.role
    )
    return dataclasses.replace(task, base_verbs=not part.inflected, note=part.note, is_known=True)
