"""The cues of `vf2`, with a file for each group. `docs/verdicts.md` explains them.

To add one, declare it in its group's file, and run `scripts/fit_vf2.py`.
"""

from verbfit.measures.vf2.cues import (
    of_corpus,
    of_kinds,
    of_limits,
    of_lists,
    of_reversal,
    of_roles,
    of_scene,
)
from verbfit.measures.vf2.declaration import Cue

#: Every cue, by its name.
CUES = {
    declared.name: declared
    for module in (of_lists, of_kinds, of_limits, of_corpus, of_roles, of_scene, of_reversal)
    for declared in vars(module).values()
    if isinstance(declared, Cue)
}
