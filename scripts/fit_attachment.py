"""Fit the weights by which a phrase is given to a noun or a verb, on the sentences for tuning.

python scripts/fit_attachment.py
"""

import json
from collections.abc import Iterator

import numpy as np
from reading import labelled_lines
from scipy.optimize import minimize

from verbfit.languages import ENGLISH
from verbfit.reading.english import attachment
from verbfit.reading.english.sentence import Sentence
from verbfit.reading.sentences import Cell, read_sentences

SHRINKAGE = 0.3


def labelled_sites() -> Iterator[tuple[attachment.Site, bool]]:
    """Each phrase after a noun in a labelled event, and whether the label leaves it to the noun."""
    lines = labelled_lines("tune")
    stimuli = read_sentences([Cell(line[1]) for line in lines], ENGLISH)
    for (*_, verb, _, arguments), stimulus in zip(lines, stimuli, strict=True):
        roles = {pair.partition("=")[0].replace("_", " ") for pair in arguments.split()}
        for site in Sentence(stimulus.text).sites() if stimulus.text else ():
            if site.verb == verb.partition("_")[0]:
                yield site, f"prep:{site.preposition}" not in roles


def main() -> None:
    sites, of_noun = zip(*labelled_sites(), strict=True)
    rows = list(map(attachment.signs, sites))
    names = sorted({name for row in rows for name in row})
    signs = np.array([[row.get(name, 0) for name in names] for row in rows], float)
    side = 2 * np.array(of_noun) - 1

    def loss(weights: np.ndarray) -> float:
        return np.logaddexp(0, -side * (signs @ weights)).sum() + SHRINKAGE * weights @ weights

    weights = minimize(loss, np.zeros(len(names))).x.round(2)
    attachment.FILE.write_text(json.dumps(dict(zip(names, weights, strict=True)), indent=1) + "\n")
    right = (side * (signs @ weights) > 0).mean()
    print(
        f"{len(sites)} phrases, {np.mean(of_noun):.0%} of them a noun's; {right:.0%} placed rightly"
    )


if __name__ == "__main__":
    main()
