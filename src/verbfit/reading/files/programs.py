"""Files that are an experiment's program. They are named, and never run."""

import re

from verbfit.errors import TableError
from verbfit.tables.read import Saved

#: Each kind of program, and what gives it away.
_PROGRAMS = {
    "an Ibex or PCIbex script": r"^\s*(?:var items\s*=|PennController\.|newTrial\()",
    "a jsPsych program": r"^.{0,40}\b(?:initJsPsych|jsPsych\.init)\(",
    "a PsychoPy experiment": r"^\s*(?:from psychopy\b|<PsychoPy2experiment)",
    "a Qualtrics survey": r'\A\s*\{\s*"SurveyEntry"',
    "a web page": r"(?i)\A\s*<(?:!doctype|html)\b",
}
_ANY_PROGRAM = r"^\s*(?:(?:var|let|const) \w+\s*=|\w+\s*(?:=|<-)\s*(?:\[|c\())"


def refuse(saved: Saved) -> None:
    signs = _PROGRAMS if saved.has_header else _PROGRAMS | {"a program": _ANY_PROGRAM}
    for kind, sign in signs.items():
        if re.search(sign, saved.opening, re.MULTILINE):
            raise TableError(
                f"{saved.name} is {kind}, and verbfit never runs one. Copy its sentences to a "
                "text file, one to a line, or to a CSV table with the columns item, condition and "
                "sentence. For ratings, give the results that the study saved."
            )
