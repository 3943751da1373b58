"""How each program that collects ratings lays out its log.

Headings are given as `design.bare` has them. A pattern must match a whole cell, in any case.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from verbfit.reading.files.design import bare
from verbfit.tables.read import Table


@dataclass(frozen=True)
class Export:
    """One program's log."""

    title: str
    #: A heading that gives it away.
    sign: str
    #: The headings of the columns that may hold answers.
    answers: str
    #: Together, these tell the participants apart, unless the study logged a name of its own.
    participant: tuple[str, ...] = ()
    #: By heading, what a row must say to be an answer, and not some other event of its trial.
    only: Mapping[str, str] = field(default_factory=dict)
    #: Together, these tell a trial's questions apart; and what one of them says of a scale.
    question: tuple[str, ...] = ()
    scale: str = ""
    #: Numbers a participant's trials. If an answer was changed within one, the last counts.
    trial: tuple[str, ...] = ()
    #: Where the text that was shown may be, if there is no `sentence` column.
    stimulus: tuple[str, ...] = ("stimulus", "text")


EXPORTS = (
    Export(
        "PCIbex log",
        sign="pennelementtype",
        answers="value",
        # A lab's computers share one address.
        participant=(
            "md5hashofparticipantsipaddress",
            "resultsreceptiontime",
            "timeresultswerereceived",
        ),
        only={
            "parameter": "choice|pressedkey|selection|selected|.* .*",
            "pennelementtype": "scale|key|selector|dropdown|controller-(acceptability|question).*",
        },
        question=("pennelementtype", "pennelementname"),
        scale="scale|controller-acceptability.*",
        trial=("ordernumberofitem", "itemnumber"),
    ),
    Export(
        "Gorilla log",
        sign="participantp(rivate|ublic)id",
        answers="response",
        participant=("participantprivateid", "participantpublicid"),
        # Its first task builder has zones, and its second has objects.
        only={"zonetype": "response_(?!slider_(?!endvalue)).*", "responsetype": "response"},
        question=("zonetype", "zonename", "objectname"),
        scale=".*(rating|slider|likert).*",
        trial=("trialnumber",),
    ),
    Export(
        "jsPsych log",
        sign="trialtype",
        answers="responses?|buttonpressed",
        question=("trialtype",),
        scale=".*(likert|slider).*",
    ),
    Export(
        "PsychoPy log",
        sign=".+this(rep|trial)?n|psychopyversion",
        answers=".+(response|keys|rating)",
        scale=".*(response|rating)",
    ),
    # As `qualtrics.by_trial` leaves it.
    Export("survey", sign="qualtricsprompt", answers="answer", question=("qualtricsprompt",)),
)
#: Any other table with a column of participants.
OTHER = Export("log", sign="", answers="", stimulus=("stimulus",))


def columns_like(table: Table, pattern: str) -> list[str]:
    return [c for c in table.frame.columns if pattern and re.fullmatch(pattern, bare(c))]


def export_of(table: Table) -> Export | None:
    for export in EXPORTS:
        if columns_like(table, export.sign) and columns_like(table, export.answers):
            return export
    return None


def is_header(cells: Sequence[str]) -> bool:
    signs = "|".join(export.sign for export in EXPORTS)
    return len(cells) > 1 and any(re.fullmatch(signs, bare(cell)) for cell in cells)
