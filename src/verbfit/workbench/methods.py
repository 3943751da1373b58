"""A paragraph for a methods section, made from the signatures of a result."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import polars as pl

from verbfit._util.notebook import as_html
from verbfit._util.references import references
from verbfit.errors import OptionError, VerbfitError
from verbfit.lexicon.stored import VECTORS, describe_origin, is_bundled
from verbfit.query.signature import settings_in
from verbfit.spaces.resources import Resources
from verbfit.tables.columns import our_column
from verbfit.workbench.conditions import summarise

_VF = (
    "like earlier distributional models (Baroni & Lenci, 2010; Erk et al., 2010), compares a noun "
    "with the attested fillers of the verb's role. It also weighs the verbs that the noun occurs "
    "with, the pair's frequency, and the event's other arguments. Its scores run from 0 to 1"
)
_HIDDEN = "raised where the verb asks for an event and its object brings one to mind"
_HELPED = "with help from the outside vectors or the language model that are named here"
#: How each method and measure goes on after its name. Braces take a setting of the signature.
_METHODS = {
    "vf1": f"{_VF}, and are calibrated on human plausibility ratings (Zhang et al., 2019)",
    "vf2": f"{_VF}. Its weights were fitted on human plausibility ratings, among them those of "
    "Zhang et al. (2019), and on English events that were labelled by a language model. It also "
    "judges each event typical, unlikely, impossible or a selectional violation",
    "vf3": "joins vf2, which reads a verb and its bare nouns, with an encoder that reads the whole "
    "text and its context: RoBERTa-base (Liu et al., 2019), fine-tuned on English sentences that "
    "were rated by a language model. Its score is the expected rating, scaled to run from 0 to 1, "
    "and its verdict goes by the ratings' chances. Word columns were judged as a plain sentence",
    "coercion": f"is vf1, {_HIDDEN}",
    "vf2-coercion": f"is vf2, {_HIDDEN}",
    "blend": f"is vf1, {_HELPED}",
    "vf2-blend": f"is vf2, {_HELPED}",
    "bl2010": "is the cosine of the noun with the mean vector of the slot's {k} most typical "
    "fillers (Baroni & Lenci, 2010)",
    "cbl2016": "multiplies each argument's cosine with the mean vector of its slot's {k} most "
    "typical fillers, and that of the patient with the agent's usual patients (Chersoni et al., "
    "2018)",
    "lenci2011": "is the cosine of the noun with a prototype of {k} fillers; for a patient, "
    "those that are expected of both the verb and the agent (Lenci, 2011)",
    "greenberg2015": "is the cosine of the noun with the nearest cluster of the slot's fillers "
    "(Greenberg et al., 2015)",
    "erk2010": "is the noun's mean cosine with all the slot's fillers, under the weight {weight} "
    "(Erk et al., 2010)",
    "resnik": "is the selectional association of the noun's best class (Resnik, 1996)",
    "lm": "is the natural log-probability of the target, given the words before it",
    "column": "stands for scores that the user supplied",
    "density": "is the mean cosine between two tokens of the slot's fillers, with a 95% "
    "jackknife interval",
    "sps": "is selectional preference strength over classes of nouns, in bits (Resnik, 1996)",
    "sps-word": "is selectional preference strength (Resnik, 1996), with each noun as its own "
    "class",
    "pisa": "is the mean cosine between the slot's distinct fillers, under the weight {weight} "
    "(Cappelli & Lenci, 2020)",
    "omission": "is the share of a verb's active uses with a personal pronoun as subject that have "
    "no object or other complement, with a 95% Wilson interval",
}
#: The method that each of these builds on.
_BASES = {
    "vf3": "vf2",
    "coercion": "vf1",
    "blend": "vf1",
    "vf2-coercion": "vf2",
    "vf2-blend": "vf2",
}
_SPACES = {
    "plmi": "Word vectors held the positive local mutual information of dependency contexts.",
    "svd": "Word vectors were an SVD of the positive mutual information of dependency contexts.",
}
#: What each other setting of a signature says.
_SETTINGS = {
    "role": "The role was: {role}.",
    "target": "The target was: {target}.",
    "up-to": "Each text was read no further than its target.",
    "instruments": "Instruments were counted as '{instruments}'.",
    "top": "Only the {top} fillers of highest weight were used.",
    "bottom": "Only the {bottom} fillers of lowest weight were used.",
    "lm": "The language model was {lm}. Its probabilities were corrected for word boundaries, "
    "where its pieces mark those (Oh & Schuler, 2024; Pimentel & Meister, 2024).",
    "covert": "Hidden verbs were ranked by their association with the object, their fit to the "
    "arguments under vf1, and how often they follow the verb.",
    "details": "Surprisal and entropy, in bits, are from the slot's smoothed counts, given the "
    "other arguments. Relatedness is the target's mean cosine with the verb and those arguments.",
    "suggest": "Nouns were chosen by their scores for the conditions {suggest}, and so that those "
    "differ as little as possible in frequency, in length and, where there is a lexicon, in "
    "concreteness: 1 if its first sense can be touched, 0.5 if it is only seen or heard, else 0.",
    "fillers": "There were {fillers} filler items, which the same method judged typical, and which "
    "shared no verb or critical noun with the experimental items.",
    "nouns": "The user limited the nouns to choose from.",
    "lists": "The items were dealt into {lists} lists by a Latin square, each in a shuffled "
    "order that avoided more than three trials of one condition in a row.",
}
#: What a result that has one of these columns must add.
_COLUMNS = {
    "plmi": "Fillers were ranked by positive local mutual information (Chersoni et al., 2018).",
    "ceiling": "The raters' agreement is the mean Spearman correlation between random halves of "
    "each stimulus's raters, stepped up by the Spearman-Brown formula. Its root is the ceiling.",
    "p_frequency": "Intervals are from a bootstrap over whole verbs or items. Each method was "
    "tested against word frequency alone, on the items that all methods cover.",
}


class Methods(NamedTuple):
    """A paragraph and its references."""

    paragraph: str
    references: tuple[str, ...]

    def _repr_html_(self) -> str:
        return as_html(self.paragraph, *self.references)

    def __str__(self) -> str:
        parts = (self.paragraph, *self.references)
        return (
            "\n\n".join(
                textwrap.fill(part, 96, break_long_words=False, break_on_hyphens=False)
                for part in parts
            )
            + "\n"
        )


def _knowledge(
    resources: Resources, settings: dict[str, str], names: Sequence[str]
) -> Iterator[str]:
    manifest = resources.counts.manifest
    if "lexicon" in settings:
        ours = ", labelled by a language model," * is_bundled(manifest)
        yield (
            f"An event lexicon{ours} gave the kinds of thing that each role allows, its typical "
            "and unusual fillers, and its physical limits."
        )
        if origin := describe_origin(resources.counts.folder, manifest):
            yield origin
        if VECTORS in manifest.lexicon and names:
            yield "Its nouns were compared by all-mpnet-base-v2 (Reimers & Gurevych, 2019)."
    if "taxonomy" in settings and settings["taxonomy"] != "wordnet3.0":
        yield "Classes of nouns were from the user's own taxonomy."
    elif "taxonomy" in settings or ("derived" in settings and resources.taxonomy):
        yield "Classes of nouns were from WordNet 3.0 (Miller, 1995)."
    if space := settings.get("vectors"):
        yield _SPACES.get(space, f"Word vectors were from {space}.")


def _reading(resources: Resources, settings: dict[str, str], names: Sequence[str]) -> Iterator[str]:
    english = resources.counts.language.is_english
    if "grammar" in settings:
        yield "Each sentence's verb and arguments were found by verbfit's grammar of English."
    elif pipeline := settings.get("pipeline"):
        yield f"Each sentence's verb and arguments were found from the parse of spaCy's {pipeline}."
    if settings.get("words") == "lemmas":
        yield "Words were taken as typed."
    elif english and "method" in settings and set(names) - {"lm", "column"}:
        yield (
            "Words were reduced to their lemmas. A name was replaced by a noun for its kind, "
            "according to WordNet (Miller, 1995) and a list labelled by a language model."
        )
    if source := settings.get("details") or settings.get("frequencies"):
        named = "the user's own list" if source.startswith("list") else f"{source} (Speer, 2022)"
        yield f"The Zipf frequencies of word forms were from {named}."


def _sentences(resources: Resources, settings: dict[str, str]) -> Iterator[str]:
    names = [own for own in settings.get("method", settings.get("measure", "")).split("+") if own]
    for name in [*names, *(_BASES[own] for own in names if own in _BASES)]:
        said = _METHODS[name].format_map(settings)
        kind = "method" if "method" in settings else "measure"
        yield f"The {kind} {name}{',' * said.startswith('like')} {said}."
    yield from _knowledge(resources, settings, names)
    yield from (text.format_map(settings) for key, text in _SETTINGS.items() if key in settings)
    yield from _reading(resources, settings, names)


def describe(resources: Resources, signatures: Sequence[str], also: Sequence[str] = ()) -> Methods:
    """`also` are sentences on what the signatures do not say."""
    recipes, manifest = list(map(settings_in, signatures)), resources.counts.manifest
    if not recipes or any(own.get("model") != resources.counts.identity for own in recipes):
        raise OptionError("The table has no signature of this model. Pass a result as it came.")
    source = (
        f"a parsed corpus of {manifest.tokens:,} tokens" if manifest.tokens else "imported counts"
    )
    sentences = [
        f"verbfit {recipes[0]['verbfit']} was used, with a model built from {source}.",
        *["Syntactic relations stood in for semantic roles."] * (manifest.roles == "syntax"),
        *(sentence for own in recipes for sentence in _sentences(resources, own)),
        *also,
    ]
    text = " ".join([*dict.fromkeys(sentences), f"Signature: {'; '.join(signatures)}"])

    def is_cited(reference: str) -> bool:
        author, year = reference.partition(",")[0], re.findall(r"\((\d{4})\)", reference)[0]
        return bool(re.search(rf"(?<!& )\b{author}(?: et al\.| & \w+)?,? \(?{year}", text))

    return Methods(text, tuple(filter(is_cited, references())))


def describe_table(
    resources: Resources, table: pl.DataFrame, columns: Mapping[str, str] | None = None
) -> Methods:
    column = our_column(table, "signature")
    cells = table[column].drop_nulls().unique(maintain_order=True).to_list() if column else []
    # `evaluate --rows` has a signature for each method in one cell.
    signatures = [own for cell in cells for own in re.split(r" (?=verbfit:)", cell)]
    also = [
        text
        for name, text in _COLUMNS.items()
        if name in table.columns and "fit" not in table.columns
    ]
    if {"dataset", "p_frequency", "resampled"} <= set(table.columns):
        resampled = table["dataset", "resampled"].drop_nulls().unique(maintain_order=True)
        also += [f"For {name}, {units} were resampled." for name, units in resampled.rows()]
    if any("details" in settings_in(signature) for signature in signatures):
        # A table that cannot be summarised, as when its scores were dropped, had no tests.
        with suppress(VerbfitError):
            if (design := summarise(table, columns=columns)) and design.methods:
                also.append(design.methods)
    return describe(resources, list(dict.fromkeys(signatures)), also)
