"""How far `--method lm` is from minicons, on the marked words of our own sentences.

python scripts/compare_minicons.py [MODEL]     # needs the minicons package
"""

import sys

import numpy as np
from minicons.scorer import IncrementalLMScorer

from calibration import FOLDER
from verbfit.measures.causal import open_model
from verbfit.reading import markup

if __name__ == "__main__":
    name = (*sys.argv[1:], "openai-community/gpt2")[0]
    lines = (FOLDER / "sentences-tune.txt").read_text("utf-8").splitlines()[::3]
    texts = [markup.unmarked(markup.plain(line.split("|")[1]))[0] for line in lines]
    texts = [text for text in texts if text.start]
    peer, theirs = IncrementalLMScorer(name, "cpu"), []
    for text in texts:
        [pieces] = peer.token_score(text.text, bos_token=True, bow_correction=True)
        ends = (text.text[: text.start].rstrip(), text.text[: text.stop])
        first, last = (
            1 + len(peer.tokenizer.encode(own, add_special_tokens=False)) for own in ends
        )
        theirs.append(sum(value for _, value in pieces[first:last]))
    gaps = np.abs(np.array(open_model(name).log_probabilities(texts)) - theirs)
    print(
        f"{len(texts)} words: a median gap of {np.median(gaps):.5f} nats, at most {gaps.max():.4f}"
    )
