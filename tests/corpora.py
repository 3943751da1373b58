"""Small corpora in a short notation. A token is lemma/TAG/head/label."""

import random
from collections import Counter

import verbfit

UPOS = {
    "NN": "NOUN", "NNP": "PROPN", "JJ": "ADJ", "DT": "DET", "IN": "ADP", "RP": "ADP", "TO": "PART",
    "POS": "PART", "CC": "CCONJ", "CD": "NUM", "PRP": "PRON", "PRP$": "PRON", "WP": "PRON",
    "WDT": "PRON", "WRB": "ADV", "MD": "AUX", ".": "PUNCT",
}  # fmt: skip


def conllu(*sentences):
    lines = []
    for sentence in sentences:
        for number, token in enumerate(sentence.split(), 1):
            lemma, tag, head, label = token.rsplit("/", 3)
            upos = "AUX" if label.startswith(("aux", "cop")) else UPOS.get(tag, "VERB")
            lines.append(f"{number}\t{lemma}\t{lemma}\t{upos}\t{tag}\t_\t{head}\t{label}\t_\t_")
        lines.append("")
    return "\n".join(lines) + "\n"


def svo(subject, verb, obj):
    return f"{subject}/NN/2/nsubj {verb}/VBD/0/root {obj}/NN/2/obj"


def build(folder, text, name="corpus.conllu", **options):
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    options = {"min_count": 1, "counts_only": True, **options}
    return verbfit.build(folder / name, folder / "model", **options)


def arcs(model):
    """A model's counts, as {(head, relation, dependent): count}."""
    words = model.counts.words["word"].to_list()
    return Counter({(words[h], r, words[d]): n for h, r, d, n in model.counts.arcs.rows()})


#: Ten events, few enough to work every measure out on paper.
TINY = (
    [("cat", "eat", "fish")] * 3
    + [("dog", "eat", "meat")] * 2
    + [("dog", "chase", "cat")] * 2
    + [("cat", "chase", "mouse"), ("cat", "eat", "mouse"), ("man", "cook", "fish")]
)

NOUNS = (
    "cat dog man woman child cook doctor farmer horse mouse fish meat bread apple soup water wine "
    "knife spoon hammer saw rope car book letter stone tree house kitchen garden street morning "
    "year idea story friend"
).split()
VERBS = "eat chase cut give read see make drink carry find".split()


def random_sentences(seed, count):
    """Sentences with every role, in which each verb has skewed preferences of its own."""
    rng = random.Random(seed)
    taste = {}

    def noun(*slot):
        weights = taste.setdefault(slot, [rng.random() ** 4 for _ in NOUNS])
        return rng.choices(NOUNS, weights)[0]

    sentences = []
    for _ in range(count):
        verb = rng.choice(VERBS)
        subject = rng.choice([f"{noun(verb, 's')}/NN"] * 4 + ["she/PRP", "John/NNP"])
        tokens = [f"{subject}/2/nsubj", f"{verb}/VBD/0/root", f"{noun(verb, 'o')}/NN/2/obj"]
        if rng.random() < 0.6:
            marker = rng.choice(["with", "in", "on", "to"])
            tokens += [f"{marker}/IN/5/case", f"{noun(verb, marker)}/NN/2/obl"]
        elif verb == "give":
            tokens.append(f"{noun(verb, 'i')}/NN/2/iobj")
        else:
            tokens.append(f"{rng.choice(['big', 'red', 'old'])}/JJ/3/amod")
        sentences.append(" ".join(tokens))
    return sentences


#: An event lexicon for `TINY`. It has nothing on *man*.
LEXICON = {
    "verbs": """\
eat|agent|being|cat dog|mouse
eat|patient|food animal|fish meat|mouse|whale|word|size<=agent
chase|agent|being|dog cat|fish
chase|patient|being|mouse cat|dog
cook|agent|human|chef
cook|patient|food|meat fish
""",
    "nouns": """\
cat|animal|3|3|mouse fish|chase eat
dog|animal|3|3|meat cat|chase
mouse|animal|2|3|cat
fish|animal food|2|3
meat|food|-|3
whale|animal|6|3
word|information
chef|human|4|3|meat|cook
""",
}


def write_lexicon(folder, **more):
    for part, text in LEXICON.items():
        (folder / part).mkdir(parents=True)
        (folder / part / "all.txt").write_text(text + more.get(part, ""))
    return folder
