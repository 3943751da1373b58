"""Semantic roles in place of syntax: the predicate columns of PropBank-style corpora."""

from typing import NamedTuple

import numpy as np
import polars as pl

from verbfit import roles
from verbfit._util.arrays import Ints, matches
from verbfit.corpus.read.fields import Lines

_ROLES = {role.propbank: role.name for role in roles.ROLES.values()}


class Propositions(NamedTuple):
    """Semantic arcs: the rows of predicates and of their arguments, and each one's role."""

    predicate: Ints
    argument: Ints
    #: Empty for a role that verbfit has no name for.
    role: pl.Series


def read_propositions(lines: Lines, rows: Ints, sizes: Ints) -> Propositions:
    """The k-th column after `predicate` holds the arguments of the sentence's k-th predicate."""
    tails = lines.tails("predicate", rows)
    cells = tails.values["predicate"].str.split("\t")
    is_predicate = (~cells.list.first().is_in(["_", "", "-"])).to_numpy()[tails.codes]
    labelled = (
        pl.DataFrame({"label": cells.list.slice(1)})
        .with_row_index("tail")
        .explode("label")
        .with_columns(
            column=pl.int_range(pl.len()).over("tail"),
            role=pl.col("label").str.extract(r"^A(?:RG)?(\d|M-\w+)$"),
        )
        .drop_nulls("role")
    )
    argument, cell = matches(tails.codes, labelled["tail"].to_numpy())
    predicates = np.flatnonzero(is_predicate)
    sentence = np.repeat(np.arange(len(sizes)), sizes)
    number = (
        np.searchsorted(sentence[predicates], sentence[argument])
        + labelled["column"].to_numpy()[cell]
    )
    sound = number < np.searchsorted(sentence[predicates], sentence[argument], "right")
    names = labelled["role"].replace_strict(_ROLES, default="", return_dtype=pl.String)
    return Propositions(predicates[number[sound]], argument[sound], names.gather(cell[sound]))
