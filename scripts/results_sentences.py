"""The table of docs/results.md on the reading of sentences. `results.py` calls this."""

import csv
import re
from collections.abc import Sequence
from functools import partial

import reading
from markup import markdown, share

import verbfit
from verbfit import roles
from verbfit.evaluation import registry
from verbfit.evaluation.run import known_task
from verbfit.languages import ENGLISH
from verbfit.measures.methods import METHODS
from verbfit.measures.options import Options
from verbfit.query.scoring import score_stimuli
from verbfit.reading import parsed
from verbfit.reading.sentences import Cell, Parse, read_sentences
from verbfit.reading.stimulus import Item, Stimulus
from verbfit.words.lemmatiser import Lemmatiser

#: The baseline is spaCy's parse, with the rules by which a corpus is counted.
READERS = {
    "verbfit's grammar": None,
    "The parse of `en_core_web_sm`": partial(parsed.readings, "en_core_web_sm", ENGLISH),
}


def _read(sentences: Sequence[str], parse: Parse | None) -> list[Stimulus]:
    return read_sentences(list(map(Cell, sentences)), ENGLISH, parse)


def _head(item: Item, role: str) -> str:
    """The last word of the noun in a role, in lower case."""
    noun = (dict(item.given) | {item.role: item.noun}).get(role, "")
    return noun.lower().rpartition(" ")[2]


def _is_form(head: str, other: str) -> bool:
    return bool(head) and (reading.is_same(head, other) or reading.is_same(other, head))


def as_triples(parse: Parse | None, name: str, conditions: list[str]) -> str:
    """How often the event that is read in a published sentence is its triple."""
    with registry.fetch(registry.datasets()[name].files[0]).open(encoding="utf-8") as file:
        published = list(csv.reader(file))
    triples = known_task(f"{name}:").table.frame.to_dicts()
    texts = [published[int(row["item"])][conditions.index(row["condition"])] for row in triples]
    return share(
        [
            item.verb.partition(" ")[0] == row["verb"]
            and _is_form(_head(item, roles.AGENT), row["subject"])
            and _is_form(_head(item, roles.PATIENT), row["object"])
            for row, (item, *_) in zip(triples, _read(texts, parse), strict=True)
        ]
    )


def chow_read(parse: Parse | None) -> str:
    """Each of these ends in *which PATIENT the AGENT had VERB*."""
    hits, sentences = [], known_task("chow2016").table.frame["sentence"]
    for sentence, (item, *_) in zip(sentences, _read(sentences, parse), strict=True):
        nouns = re.search(r"which .*?(\S+) (?:the|an?) .*?(\S+) had ", sentence)
        heads = _head(item, roles.PATIENT), _head(item, roles.AGENT)
        hits.append(bool(nouns) and all(map(_is_form, heads, nouns.groups())))
    return share(hits)


def kim_repaired(parse: Parse | None) -> str:
    """A violation is repaired if its patient stands before its verb."""
    sentences = known_task("kim2005").table.frame.filter(condition="violation")["sentence"]
    hits = []
    for sentence, (item, *_) in zip(sentences, _read(sentences, parse), strict=True):
        subject = re.split(r"\b(?:was|were|had|has|have|is|are)\b", sentence)[0].split()
        hits.append(any(_is_form(_head(item, roles.PATIENT), word) for word in subject))
    return share(hits)


def in_order(model: verbfit.Model, parse: Parse | None, name: str) -> str:
    """How many pairs `vf2` puts in the right order. One with no score is a miss."""
    task, lemmatiser = known_task(name), Lemmatiser(model.resources.inflections, base_verbs=True)
    stimuli = _read(task.table.frame["sentence"], parse)
    [scores], *_ = score_stimuli(model.resources, lemmatiser, stimuli, [METHODS["vf2"]], Options())
    gaps = task.item_scores([float("nan") if score is None else score for score in scores])
    return f"{(gaps > 0).sum()} of {len(gaps)}"


def column(model: verbfit.Model, parse: Parse | None) -> dict[str, str]:
    fresh = reading.results(reading.labelled_lines("test"), parse)
    return {
        "Fresh: read rightly": share([result.is_right for result in fresh]),
        "Fresh: wrong, with no note of doubt": share(
            [not (result.is_right or result.is_doubted) for result in fresh]
        ),
        "`warren2015`: read as its triples": as_triples(
            parse, "warren2015", ["plausible", "implausible", "violation"]
        ),
        "`pylkkanen2007`: read as its triples": as_triples(
            parse, "pylkkanen2007", ["coercion", "violation", "typical"]
        ),
        "`chow2016`: both arguments read rightly": chow_read(parse),
        "`chow2016`: the usual order scores higher": in_order(model, parse, "chow2016"),
        "`kim2005`: violations repaired": kim_repaired(parse),
        "`kim2005`: violations below their controls": in_order(model, parse, "kim2005"),
        "`eventsrev`: the plausible order scores higher": in_order(model, parse, "eventsrev"),
    }


def table(model: verbfit.Model) -> str:
    columns = [column(model, parse) for parse in READERS.values()]
    rows = [[check, *(results[check] for results in columns)] for check in columns[0]]
    return markdown(["Check", *READERS], rows)
