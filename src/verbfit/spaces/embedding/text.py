"""A corpus as numbered words, kept on disk so that it can be gone through many times."""

import uuid
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from verbfit import roles
from verbfit._util.arrays import Floats, Ints
from verbfit._util.progress import progress
from verbfit._util.workers import drain
from verbfit.corpus.read.sources import Shard
from verbfit.corpus.read.tokens import Report
from verbfit.corpus.run.merge import Vocabulary
from verbfit.corpus.run.partial import Partial, pack, unpack
from verbfit.corpus.run.reader import Corpus, check
from verbfit.errors import CorpusError
from verbfit.spaces.outside import SUFFIXES

#: These relations are counted, but are not dependencies.
_NOT_CONTEXTS = (roles.COARGUMENT, roles.USE)
#: Words above this share of the text are thinned out, as in word2vec.
SUBSAMPLE = 1e-3


def keep_rates(frequency: Floats | Ints) -> Floats:
    """The chance that a token of each word is trained on."""
    ratio = SUBSAMPLE * frequency.sum() / np.maximum(frequency, 1)
    return np.asarray(np.minimum(1, np.sqrt(ratio) + ratio))


class Text:
    """The nouns, verbs, adjectives, names and pronouns of a corpus, most frequent first."""

    def __init__(self, corpus: Corpus, folder: Path, *, min_count: int, jobs: int) -> None:
        vocabulary = Vocabulary()
        with progress("Reading", corpus.size) as advance:

            def read(shard: Shard) -> tuple[Path, Ints, Report]:
                partial = corpus.rules.count(shard, keep_text=True)
                partial.save(saved := folder / uuid.uuid4().hex)
                advance(shard.weight)
                return saved, vocabulary.add(partial), partial.report

            shards = drain(corpus.streams, read, jobs)
        self.report = Report.sum(report for *_, report in shards)
        check(self.report)

        words = vocabulary.ranked()
        words = words.filter(words["frequency"] >= min_count, words["pos"] != roles.NAME)
        if len(words) < 2:
            raise CorpusError(f"Hardly a word occurs {min_count} times. Lower --min-count.")
        self.keys = [word + SUFFIXES.get(pos, "") for word, pos in words["word", "pos"].rows()]
        self.frequency: Ints = words["frequency"].to_numpy()
        final = np.full(len(vocabulary), -1, np.int32)
        final[words["number"].to_numpy()] = np.arange(len(words))
        self._shards = [(saved, final[numbers]) for saved, numbers, _ in shards]
        self._relations = {name: number for number, name in enumerate(sorted(vocabulary.relations))}

    def __len__(self) -> int:
        return len(self.keys)

    def runs(self, rng: np.random.Generator) -> Iterator[tuple[Ints, Ints]]:
        """The words of each shard, and the sentence of each word. Shards come in random order."""
        for place in rng.permutation(len(self._shards)):
            saved, final = self._shards[place]
            word, sentence = (column.to_numpy() for column in Partial.load(saved).text)
            word = final[word]
            yield word[word >= 0], sentence[word >= 0]

    def windows(self, width: int, contexts: int) -> csr_array:
        """How often each word stands within `width` words of each of the first `contexts`."""
        shape = len(self), min(contexts, len(self))
        total = pending = csr_array(shape)
        for word, sentence in self.runs(np.random.default_rng(0)):
            pairs = []
            for gap in range(1, width + 1):
                left = np.flatnonzero(sentence[:-gap] == sentence[gap:])
                pairs += [(word[left], word[left + gap]), (word[left + gap], word[left])]
            target, context = np.concatenate(pairs, axis=1)
            keep = context < contexts
            pending = pending + csr_array(
                (np.ones(keep.sum()), (target[keep], context[keep])), shape=shape
            )
            if pending.nnz > total.nnz // 4:  # Or each shard would cost a pass over the total.
                total, pending = total + pending, csr_array(shape)
        return total + pending

    def dependencies(self, least: int) -> csr_array:
        """Words by the (relation, direction, word) contexts that occur at least `least` times."""
        parts = []
        for saved, final in self._shards:
            partial = Partial.load(saved)
            head, relation, dependent = unpack(partial.arcs["key"].to_numpy())
            numbers = [
                -1 if name in _NOT_CONTEXTS else self._relations[name] for name in partial.relations
            ]
            arcs = np.array(
                [final[head], np.array(numbers)[relation], final[dependent], partial.arcs["count"]]
            )
            parts.append(arcs[:, arcs.min(axis=0) >= 0].astype(np.int32))
        head, relation, dependent, count = np.concatenate(parts, axis=1)
        context = np.append(
            pack(head, relation, np.zeros_like(head)), pack(dependent, relation, np.ones_like(head))
        )
        contexts, column = np.unique(context, return_inverse=True)
        cells = (np.tile(count, 2).astype(np.float64), (np.append(dependent, head), column))
        matrix = csr_array(cells, shape=(len(self), len(contexts)))
        if not len(frequent := np.flatnonzero(matrix.sum(axis=0) >= least)):
            raise CorpusError(f"No dependency context occurs {least} times. Lower --context-scale.")
        return matrix[:, frequent]
