"""The published sets of whole sentences and passages, as tables with their targets marked."""

import polars as pl

from verbfit.reading import markup, varying

#: ADEPT's labels for an adjective that makes an event impossible, and one that changes nothing.
_IMPOSSIBLE, _UNCHANGED = 0, 2


def _marked_where_they_differ(table: pl.DataFrame) -> pl.DataFrame:
    marked = varying.with_marks(table["sentence"].to_list(), table["item"].cast(str).to_list())
    return table.with_columns(sentence=pl.Series([sentence for sentence, _ in marked]))


def _marked_word(sentence: str, word: str) -> str:
    text = markup.unmarked(markup.plain(sentence))[0]
    return (markup.with_target(text, word) or text).starred


def _endings(table: pl.DataFrame, conditions: dict[str, str]) -> pl.DataFrame:
    table = table.filter(pl.col("Condition").is_in(list(conditions)))
    return table.select(
        item="ContextFrameNum",
        condition=pl.col("Condition").replace_strict(conditions),
        sentence=pl.Series(map(_marked_word, table["FullSentence"], table["TargetWord"])),
    )


def metusalem(table: pl.DataFrame) -> pl.DataFrame:
    return _endings(table, {"Expected": "expected", "Event-Related": "anomalous"})


def metusalem_related(table: pl.DataFrame) -> pl.DataFrame:
    return _endings(table, {"Event-Related": "related", "Event-Unrelated": "anomalous"})


def ito(table: pl.DataFrame) -> pl.DataFrame:
    return _marked_where_they_differ(
        table.select(
            item="SentenceFrame", ending="Condition", sentence="Sentence", rating="Plausibility"
        )
    )


def sentence_pairs(table: pl.DataFrame) -> pl.DataFrame:
    """The first column has the sound sentences, and the last their anomalous twins."""
    pairs = table.select(plausible=pl.first(), anomalous=pl.last()).with_row_index("item", 1)
    rows = pairs.unpivot(index="item", variable_name="condition", value_name="sentence")
    return _marked_where_they_differ(rows.sort("item", maintain_order=True))


def sentences_across(table: pl.DataFrame) -> pl.DataFrame:
    label = pl.col("condition").replace_strict({"plausible": "yes", "anomalous": "no"})
    return sentence_pairs(table).select("sentence", pair="item", label=label)


def jouravlev(table: pl.DataFrame) -> pl.DataFrame:
    conditions = {"Critical": "supported", "SemAnom": "anomalous"}
    table = table.filter(pl.col("Condition").is_in(list(conditions)))
    sentences = []
    for sentence, position in table["Sentence2_Main", "Target_word_position"].rows():
        words = sentence.split()
        place = min(int(position), len(words)) - 1
        sentences.append(" ".join([*words[:place], f"*{words[place]}*", *words[place + 1 :]]))
    return table.select(
        item="ItemNum",
        condition=pl.col("Condition").replace_strict(conditions),
        context="Sentence1_Context",
        sentence=pl.Series(sentences),
    )


def adept(table: pl.DataFrame) -> pl.DataFrame:
    table = table.filter(pl.col("label").is_in([_IMPOSSIBLE, _UNCHANGED]))
    return table.select(
        sentence=pl.Series(map(_marked_word, table["sentence2"], table["modifier"])),
        label=pl.col("label").replace_strict({_IMPOSSIBLE: "no", _UNCHANGED: "yes"}),
    )


def amouyal(table: pl.DataFrame) -> pl.DataFrame:
    return table.select("sentence", rating=pl.col("human_results").list.mean())


def peelle(table: pl.DataFrame) -> pl.DataFrame:
    frames = table.gather_every(10).with_row_index("item", 1)
    answers = [
        frames.select(
            "item",
            sentence=pl.col("Question").str.replace("_+", pl.format("*{}*", f"Answer_{rank}")),
            rating=f"Percent_of_Responses_{rank}",
            answer=f"Answer_{rank}",
        )
        for rank in (1, 3)
    ]
    is_word = pl.col("answer").str.contains("^[a-z]+$")
    return pl.concat(answers).filter(is_word).drop("answer").sort("item", maintain_order=True)
