"""Reports that repeat the experiments of the two papers."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from verbfit.errors import OptionError, choose
from verbfit.reports import cappelli, chersoni, document
from verbfit.spaces.resources import Resources


def reproduce(
    resources: Resources, paper: str, output: Path, vectors: Sequence[str], *, force: bool
) -> pl.DataFrame:
    paper = choose("paper", paper, ("chersoni2018", "cappelli2020"))
    if vectors and paper == "chersoni2018":
        raise OptionError("chersoni2018 is defined on the PLMI space. Drop --vectors.")
    document.check_destination(output, force=force)
    report = (
        chersoni.report(resources)
        if paper == "chersoni2018"
        else cappelli.report(resources, vectors)
    )
    report.write(output, force=force)
    return report.verdicts()
