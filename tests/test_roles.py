"""Each construction gives the stated arcs, in Universal Dependencies v2, v1 and spaCy's labels."""

import re

import pytest
from corpora import arcs, build, conllu

# name: (Universal Dependencies, spaCy, arcs)
CONSTRUCTIONS = {
    "active": (
        "cat/NN/2/nsubj eat/VBD/0/root fish/NN/2/obj",
        "cat/NN/2/nsubj eat/VBD/0/ROOT fish/NN/2/dobj",
        "eat agent cat, eat patient fish, cat coargument fish",
    ),
    "passive": (
        "fish/NN/3/nsubj:pass be/VBD/3/aux:pass eat/VBN/0/root by/IN/5/case cat/NN/3/obl:agent",
        "fish/NN/3/nsubjpass be/VBD/3/auxpass eat/VBN/0/ROOT by/IN/3/agent cat/NN/4/pobj",
        "eat agent cat, eat patient fish, cat coargument fish",
    ),
    "passive with a plain by-phrase": (
        "fish/NN/3/nsubj:pass be/VBD/3/aux:pass eat/VBN/0/root by/IN/5/case cat/NN/3/obl",
        "fish/NN/3/nsubjpass be/VBD/3/auxpass eat/VBN/0/ROOT by/IN/3/prep cat/NN/4/pobj",
        "eat agent cat, eat patient fish, cat coargument fish",
    ),
    "active with a by-phrase": (
        "cat/NN/2/nsubj sit/VBD/0/root by/IN/4/case fire/NN/2/obl",
        "cat/NN/2/nsubj sit/VBD/0/ROOT by/IN/2/prep fire/NN/3/pobj",
        "sit agent cat, sit prep:by fire",
    ),
    "auxiliary": (
        "cat/NN/4/nsubj will/MD/4/aux have/VB/4/aux eat/VBN/0/root",
        "cat/NN/2/nsubj will/MD/4/aux have/VB/4/aux eat/VBN/0/ROOT",
        "eat agent cat",
    ),
    "conjoined nouns": (
        "eat/VB/0/root fish/NN/1/obj meat/NN/2/conj and/CC/5/cc egg/NN/2/conj",
        "eat/VB/0/ROOT fish/NN/1/dobj meat/NN/2/conj and/CC/3/cc egg/NN/3/conj",
        "eat patient fish, eat patient meat, eat patient egg, fish conjunct meat, "
        "fish conjunct egg",
    ),
    "conjoined nouns after a preposition": (
        "eat/VB/0/root with/IN/3/case knife/NN/1/obl and/CC/5/cc fork/NN/3/conj",
        "eat/VB/0/ROOT with/IN/1/prep knife/NN/2/pobj and/CC/3/cc fork/NN/3/conj",
        "eat prep:with knife, eat prep:with fork, knife conjunct fork",
    ),
    "conjoined phrases": (
        "sit/VB/0/root in/IN/3/case car/NN/1/obl or/CC/6/cc on/IN/6/case bus/NN/3/conj",
        "sit/VB/0/ROOT in/IN/1/prep car/NN/2/pobj or/CC/2/cc on/IN/2/conj bus/NN/5/pobj",
        "sit prep:in car, sit prep:on bus",
    ),
    "conjoined verbs": (
        "cat/NN/2/nsubj eat/VBD/0/root dog/NN/4/nsubj bark/VBD/2/conj run/VBD/2/conj",
        "cat/NN/2/nsubj eat/VBD/0/ROOT dog/NN/4/nsubj bark/VBD/2/conj run/VBD/4/conj",
        "eat agent cat, bark agent dog, run agent dog",
    ),
    "conjoined passives": (
        "thief/NN/3/nsubj:pass be/VBD/3/aux:pass catch/VBN/0/root jail/VBN/3/conj die/VBD/3/conj",
        "thief/NN/3/nsubjpass be/VBD/3/auxpass catch/VBN/0/ROOT jail/VBN/3/conj die/VBD/4/conj",
        "catch patient thief, jail patient thief, die agent thief",
    ),
    "active conjoined with passive": (
        "thief/NN/2/nsubj run/VBD/0/root be/VBD/4/aux:pass catch/VBN/2/conj",
        "thief/NN/2/nsubj run/VBD/0/ROOT be/VBD/4/auxpass catch/VBN/2/conj",
        "run agent thief, catch patient thief",
    ),
    "verb conjoined with a copula": (
        "cat/NN/3/nsubj be/VBD/3/cop tired/JJ/0/root sleep/VBD/3/conj",
        "cat/NN/2/nsubj be/VBD/0/ROOT tired/JJ/2/acomp sleep/VBD/2/conj",
        "sleep agent cat",
    ),
    "subject control": (
        "cat/NN/2/nsubj try/VBD/0/root to/TO/4/mark eat/VB/2/xcomp",
        "cat/NN/2/nsubj try/VBD/0/ROOT to/TO/4/aux eat/VB/2/xcomp",
        "try agent cat, eat agent cat, try complement eat",
    ),
    "object control": (
        "man/NN/2/nsubj force/VBD/0/root dog/NN/2/obj to/TO/5/mark sit/VB/2/xcomp",
        "man/NN/2/nsubj force/VBD/0/ROOT dog/NN/2/dobj to/TO/5/aux sit/VB/2/xcomp",
        "force agent man, force patient dog, man coargument dog, sit agent dog, "
        "force complement sit",
    ),
    "raised object": (
        "want/VB/0/root dog/NN/1/obj to/TO/4/mark sit/VB/1/xcomp",
        "want/VB/0/ROOT dog/NN/4/nsubj to/TO/4/aux sit/VB/1/ccomp",
        "want patient dog, sit agent dog, want complement sit",
    ),
    "finite complement": (
        "say/VB/0/root dog/NN/4/nsubj will/MD/4/aux sit/VB/1/ccomp",
        "say/VB/0/ROOT dog/NN/4/nsubj will/MD/4/aux sit/VB/1/ccomp",
        "sit agent dog",
    ),
    "controlled passive": (
        "cat/NN/2/nsubj want/VBD/0/root to/TO/5/mark be/VB/5/aux:pass feed/VBN/2/xcomp",
        "cat/NN/2/nsubj want/VBD/0/ROOT to/TO/5/aux be/VB/5/auxpass feed/VBN/2/xcomp",
        "want agent cat, feed patient cat, want complement feed",
    ),
    "subject relative": (
        "cat/NN/0/root that/WDT/3/nsubj eat/VBD/1/acl:relcl fish/NN/3/obj",
        "cat/NN/0/ROOT that/WDT/3/nsubj eat/VBD/1/relcl fish/NN/3/dobj",
        "eat agent cat, eat patient fish, cat coargument fish",
    ),
    "relative before a conjunct": (
        "man/NN/0/root who/WP/3/nsubj sing/VBD/1/acl:relcl and/CC/5/cc dog/NN/1/conj",
        "man/NN/0/ROOT who/WP/3/nsubj sing/VBD/1/relcl and/CC/1/cc dog/NN/1/conj",
        "sing agent man, man conjunct dog",
    ),
    "object relative": (
        "fish/NN/0/root that/WDT/4/obj cat/NN/4/nsubj eat/VBD/1/acl:relcl",
        "fish/NN/0/ROOT that/WDT/4/dobj cat/NN/4/nsubj eat/VBD/1/relcl",
        "eat agent cat, eat patient fish, cat coargument fish",
    ),
    "bare object relative": (
        "fish/NN/0/root cat/NN/3/nsubj eat/VBD/1/acl:relcl",
        "fish/NN/0/ROOT cat/NN/3/nsubj eat/VBD/1/relcl",
        "eat agent cat, eat patient fish, cat coargument fish",
    ),
    "relative of place": (
        "room/NN/0/root where/WRB/4/advmod cat/NN/4/nsubj eat/VBD/1/acl:relcl",
        "room/NN/0/ROOT where/WRB/4/advmod cat/NN/4/nsubj eat/VBD/1/relcl",
        "eat agent cat",
    ),
    "bare relative of time": (
        "day/NN/0/root cat/NN/3/nsubj eat/VBD/1/acl:relcl",
        "day/NN/0/ROOT cat/NN/3/nsubj eat/VBD/1/relcl",
        "eat agent cat",
    ),
    "stranded preposition": (
        "box/NN/0/root cat/NN/3/nsubj sleep/VBD/1/acl:relcl in/IN/3/obl",
        "box/NN/0/ROOT cat/NN/3/nsubj sleep/VBD/1/relcl in/IN/3/prep",
        "sleep agent cat",
    ),
    "relative with a preposition": (
        "pen/NN/0/root with/IN/3/case which/WDT/5/obl poet/NN/5/nsubj write/VBD/1/acl:relcl",
        "pen/NN/0/ROOT with/IN/5/prep which/WDT/2/pobj poet/NN/5/nsubj write/VBD/1/relcl",
        "write agent poet, write prep:with pen",
    ),
    "participle before its noun": (
        "steal/VBN/2/amod car/NN/0/root",
        "steal/VBN/2/amod car/NN/0/ROOT",
        "steal patient car",
    ),
    "participle after its noun": (
        "car/NN/0/root steal/VBN/1/acl by/IN/4/case thief/NN/2/obl",
        "car/NN/0/ROOT steal/VBN/1/acl by/IN/2/agent thief/NN/3/pobj",
        "steal patient car, steal agent thief, thief coargument car",
    ),
    "indirect object": (
        "give/VB/0/root boy/NN/1/iobj book/NN/1/obj",
        "give/VB/0/ROOT boy/NN/1/dative book/NN/1/dobj",
        "give recipient boy, give patient book",
    ),
    "to-phrase": (
        "give/VB/0/root book/NN/1/obj to/IN/4/case boy/NN/1/obl",
        "give/VB/0/ROOT book/NN/1/dobj to/IN/1/dative boy/NN/3/pobj",
        "give prep:to boy, give patient book",
    ),
    "passive recipient": (
        "boy/NN/3/nsubj:pass be/VBD/3/aux:pass give/VBN/0/root book/NN/3/obj",
        "boy/NN/3/nsubjpass be/VBD/3/auxpass give/VBN/0/ROOT book/NN/3/dobj",
        "give recipient boy, give patient book",
    ),
    "two-word preposition": (
        "run/VB/0/root out/IN/4/case of/IN/4/case room/NN/1/obl",
        "run/VB/0/ROOT out/IN/1/prep of/IN/2/prep room/NN/3/pobj",
        "run prep:out room",
    ),
    "from and to": (
        "run/VB/0/root from/IN/3/case home/NN/1/obl to/IN/5/case school/NN/1/obl",
        "run/VB/0/ROOT from/IN/1/prep home/NN/2/pobj to/IN/2/prep school/NN/4/pobj",
        "run prep:from home, run prep:to school",
    ),
    "particle": (
        "give/VB/0/root hope/NN/1/obj up/RP/1/compound:prt",
        "give/VB/0/ROOT hope/NN/1/dobj up/RP/1/prt",
        "give_up patient hope",
    ),
    "pronouns and names": (
        "she/PRP/2/nsubj see/VBD/0/root John/NNP/2/obj Smith/NNP/3/flat",
        "she/PRP/2/nsubj see/VBD/0/ROOT John/NNP/4/compound Smith/NNP/2/dobj",
        "see agent <pronoun>, see patient <name>, <pronoun> coargument <name>",
    ),
    "not words": (
        "cat/NN/2/nsubj eat/VBD/0/root 12/NN/2/obj at/IN/5/case a@b.org/NN/2/obl it/PRP/2/iobj",
        "cat/NN/2/nsubj eat/VBD/0/ROOT 12/NN/2/dobj at/IN/2/prep a@b.org/NN/4/pobj it/PRP/2/dative",
        "eat agent cat",
    ),
    "noun modifiers": (
        "eat/VB/0/root boy/NN/6/nmod:poss 's/POS/2/case hot/JJ/6/amod soup/NN/6/compound "
        "bowl/NN/1/obj of/IN/8/case rice/NN/6/nmod",
        "eat/VB/0/ROOT boy/NN/6/poss 's/POS/2/case hot/JJ/6/amod soup/NN/6/compound "
        "bowl/NN/1/dobj of/IN/6/prep rice/NN/7/pobj",
        "eat patient bowl, bowl possessor boy, bowl adjective hot, bowl compound soup, "
        "bowl modifier:of rice",
    ),
    "use to": (
        "use/VB/0/root knife/NN/1/obj to/TO/4/mark cut/VB/1/advcl",
        "use/VB/0/ROOT knife/NN/1/dobj to/TO/4/aux cut/VB/1/xcomp",
        "use patient knife, cut use knife",
    ),
    "is used for": (
        "knife/NN/3/nsubj:pass be/VBZ/3/aux:pass use/VBN/0/root for/IN/5/mark cut/VBG/3/advcl",
        "knife/NN/3/nsubjpass be/VBZ/3/auxpass use/VBN/0/ROOT for/IN/3/prep cut/VBG/4/pcomp",
        "use patient knife, cut use knife",
    ),
    "using": (
        "cut/VB/0/root by/IN/3/mark use/VBG/1/advcl knife/NN/3/obj",
        "cut/VB/0/ROOT by/IN/1/prep use/VBG/2/pcomp knife/NN/3/dobj",
        "use patient knife, cut use knife",
    ),
    "used to, of a habit": (
        "cat/NN/2/nsubj use/VBD/0/root to/TO/4/mark hunt/VB/2/xcomp",
        "cat/NN/2/nsubj use/VBD/0/ROOT to/TO/4/aux hunt/VB/2/xcomp",
        "use agent cat, hunt agent cat, use complement hunt",
    ),
}
UD1 = {
    "obj": "dobj", "nsubj:pass": "nsubjpass", "aux:pass": "auxpass", "obl": "nmod",
    "obl:agent": "nmod", "flat": "name",
}  # fmt: skip


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_schemes_agree(name, tmp_path):
    ud2, spacy, expected = CONSTRUCTIONS[name]
    ud1 = re.sub(r"[^/\s]+(?=\s|$)", lambda label: UD1.get(label[0], label[0]), ud2)
    wanted = {tuple(w.replace("_", " ") for w in arc.split()): 1 for arc in expected.split(", ")}
    models = [build(tmp_path / str(n), conllu(s)) for n, s in enumerate([ud2, ud1, spacy])]
    assert [arcs(model) for model in models] == [wanted] * 3
    assert len({model.counts.manifest.identity for model in models}) == 1


def test_to_phrases_are_recipients_only_of_ditransitive_verbs(tmp_path):
    model = build(
        tmp_path,
        conllu(
            CONSTRUCTIONS["indirect object"][0],
            "give/VB/0/root to/IN/3/case girl/NN/1/obl",
            "give/VB/0/root to/IN/3/case boy/NN/1/obl",
            "walk/VB/0/root to/IN/3/case school/NN/1/obl",
        ),
    )
    assert dict(model.fillers("give", "recipient")["noun", "count"].rows()) == {"boy": 2, "girl": 1}
    assert model.fillers("walk", "prep:to")["noun"].to_list() == ["school"]
    with pytest.raises(Exception, match="no recipient fillers"):
        model.fillers("walk", "recipient")
