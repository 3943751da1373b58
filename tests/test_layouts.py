"""Other layouts, label schemes and languages."""

import gzip
import io
import sys
import zipfile

import pytest
from conftest import ROOT
from corpora import arcs, build, conllu, svo
from test_build import CAT, CAT_ARCS

import verbfit
from verbfit import CorpusError, OptionError
from verbfit.corpus.read import sources


def table(template, *sentences):
    """Sentences of lemma/TAG/head/label tokens, with the columns of `template`."""
    text = ""
    for sentence in sentences:
        for number, token in enumerate(sentence.split(), 1):
            word, tag, head, label, *more = token.split("/")
            cells = template.format(i=number, w=word, t=tag, h=head, l=label).split()
            text += "\t".join(cells + more) + "\n"
        text += "\n"
    return text


def parsed(text):
    return {tuple(word.replace("_", " ") for word in arc.split()): 1 for arc in text.split(", ")}


WACKY = "{w} {w} {t} {i} {h} {l}"
PENN = "cat/NN/2/SBJ eat/VBD/0/ROOT fish/NNS/2/OBJ"


@pytest.mark.parametrize(
    "text",
    [
        table("{i} {w} {w} N {t} _ {h} {l} _ _", PENN),
        table("{i} {w} {w} {t} O {h} {l}", svo("cat", "eat", "fish")),
        '<text id="a b">\n<s>\n'
        + table(WACKY, PENN + " #/SYM/2/P </SYM/2/P").strip()
        + "\n</text>\n</s>\n",
        "# global.columns = ID HEAD X FORM DEPREL XPOS\n" + table("{i} {h} 7 {w} {l} {t}", PENN),
    ],
    ids=["conllx", "corenlp", "wacky", "conllup"],
)
def test_layouts_are_recognised(tmp_path, text):
    assert arcs(build(tmp_path, text)) == CAT_ARCS


def test_a_layout_named_column_by_column(tmp_path):
    text = table("{l} {h} {i} x {t} {w}", PENN)
    with pytest.raises(CorpusError, match="line 1.*--layout"):
        build(tmp_path, text)
    assert arcs(build(tmp_path, text, layout="deprel,head,id,_,pos,lemma")) == CAT_ARCS
    with pytest.raises(OptionError, match="lacks these columns: head"):
        build(tmp_path, text, layout="deprel,_,id,_,pos,lemma")


@pytest.mark.parametrize(
    ("sentence", "wanted"),
    [
        (
            "fish/NN/2/SBJ will/MD/0/ROOT be/VB/2/VC eat/VVN/3/VC by/IN/4/LGS cat/NN/5/PMOD "
            "./SENT/0/ROOT",
            "eat patient fish, eat agent cat, cat coargument fish",
        ),
        (
            "he/PP/2/SBJ have/VHZ/0/ROOT cut/VVN/2/VC with/IN/3/ADV saw/NN/4/PMOD",
            "cut agent <pronoun>, cut prep:with saw",
        ),
        (
            "cat/NN/2/SBJ try/VVD/0/ROOT to/TO/4/VMOD eat/VV/2/OBJ",
            "try agent cat, eat agent cat, try complement eat",
        ),
        (
            "cat/NN/2/SBJ try/VBD/0/ROOT to/TO/2/OPRD eat/VB/3/IM",
            "try agent cat, eat agent cat, try complement eat",
        ),
        (
            "eat/VB/0/ROOT fish/NN/1/OBJ and/CC/2/COORD egg/NN/3/CONJ",
            "eat patient fish, eat patient egg, fish conjunct egg",
        ),
        (
            "give/VB/0/ROOT up/RP/1/PRT Tom/NP/1/OBJ old/JJ/6/NMOD toy/NN/6/NMOD car/NN/1/OBJ",
            "give_up recipient <name>, give_up patient car, car adjective old, car compound toy",
        ),
        (
            "steal/VVN/2/NMOD car/NN/0/ROOT that/WDT/4/SBJ have/VHZ/2/NMOD crash/VVN/4/VC",
            "steal patient car, crash agent car",
        ),
    ],
)
def test_conll2008_labels(tmp_path, sentence, wanted):
    assert arcs(build(tmp_path, table(WACKY, sentence))) == parsed(wanted)


def test_semantic_roles(tmp_path):
    sentence = (
        "window/NN/2/SBJ/_/A1/A1 break/VBD/0/ROOT/break.01/_/_ in/IN/2/LOC/_/AM-LOC/_ "
        "hall/NN/3/PMOD/_/_/_ and/CC/2/COORD/_/_/_ fall/VBD/5/CONJ/fall.01/_/_ "
        "from/IN/6/DIR/_/_/A2 wall/NN/7/PMOD/_/_/_"
    )
    text = table("{i} {w} {w} _ {t} _ _ _ {h} _ {l} _ _", sentence)
    model = build(tmp_path, text)
    assert arcs(model) == parsed(
        "break patient window, fall patient window, break location hall, fall prep:from wall"
    )
    assert model.fillers("break", "AM-LOC")["noun"].to_list() == ["hall"]
    assert ("break", "agent", "window") in arcs(build(tmp_path, text, roles="syntax"))

    text = table(
        "{i} {w} {w} _ {t} _ {h} {l} _ _", "ice/NN/2/nsubj/_/ARG1 melt/VBD/0/root/melt.01/V"
    )
    assert arcs(build(tmp_path, text)) == parsed("melt patient ice")
    with pytest.raises(CorpusError, match="no semantic roles"):
        build(tmp_path, CAT, roles="semantic")


def ud(*sentences):
    """Tokens as lemma/UPOS/FEATS/head/label."""
    return "".join(
        "".join(
            "{0}\t{1}\t{1}\t{2}\t_\t{3}\t{4}\t{5}\t_\t_\n".format(number, *token.split("/"))
            for number, token in enumerate(sentence.split(), 1)
        )
        + "\n"
        for sentence in sentences
    )


def test_german(tmp_path):
    text = ud(
        "er/PRON/PronType=Prs/2/nsubj machen/VERB/_/0/root der/DET/_/4/det "
        "Tür/NOUN/Case=Acc/2/obj auf/ADP/_/2/compound:prt",
        "helfen/VERB/_/0/root der/DET/_/3/det Kind/NOUN/Case=Dat/1/obl:arg mit/ADP/_/5/case "
        "Geld/NOUN/Case=Dat/1/obl",
        "Brot/NOUN/_/5/nsubj:pass werden/AUX/_/5/aux:pass von/ADP/_/4/case "
        "Frau/NOUN/Case=Dat/5/obl backen/VERB/VerbForm=Part/0/root",
    )
    model = build(tmp_path, text)
    assert model.info()["language"] == "de"
    assert arcs(model) == parsed(
        "aufmachen agent <pronoun>, aufmachen patient tür, <pronoun> coargument tür, helfen "
        "recipient kind, helfen prep:mit geld, backen patient brot, backen agent frau, frau "
        "coargument brot"
    )
    with pytest.raises(OptionError, match="not English.*prep:mit"):
        model.fillers("helfen", "instrument")
    with pytest.raises(OptionError, match="--taxonomy"):
        model.selectivity("helfen", "patient", measure="sps")
    with pytest.raises(verbfit.UnknownWordError):
        model.fit("helfen", "kinds", "recipient")


def test_case_as_a_role(tmp_path):
    text = ud(
        "hän/PRON/PronType=Prs/2/nsubj asua/VERB/_/0/root talo/NOUN/Case=Ine|Number=Sing/2/obl"
    )
    assert build(tmp_path, text).fillers("asua", "case:Ine")["noun"].to_list() == ["talo"]


def test_a_scheme_of_ones_own(tmp_path):
    text = table("{i} {w} {w} {t} {t} _ {h} {l} _ _", "cat/N/2/sb eat/V/0/top fish/N/2/oa")
    scheme = tmp_path / "scheme.toml"
    scheme.write_text(
        '[labels]\nsubject = ["sb"]\nobject = "oa oa2"\n[tags]\nnoun = ["N"]\nverb = ["V"]'
    )
    assert arcs(build(tmp_path, text, scheme=scheme)) == CAT_ARCS
    for content, message in [
        ("[labels]\nsubjekt = ['sb']", "one of: .*subject"),
        ("[labels", "not TOML"),
    ]:
        scheme.write_text(content)
        with pytest.raises(CorpusError, match=message):
            build(tmp_path, text, scheme=scheme)


def test_zip_and_standard_input(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a/one.conllu", CAT)
        archive.writestr("a/two.conllu.gz", gzip.compress(CAT.encode() * 2))
        archive.writestr("README.txt", "Not part of the corpus.")
        archive.writestr("__MACOSX/a/._one.conllu", b"\0\5")
    piped = io.TextIOWrapper(io.BufferedReader(io.BytesIO(gzip.compress(CAT.encode()))))
    monkeypatch.setattr(sys, "stdin", piped)
    model = verbfit.build([tmp_path / "all.zip", "-"], tmp_path / "model", min_count=1)
    assert arcs(model) == dict.fromkeys(CAT_ARCS, 4)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.conllu.gz",
            gzip.compress(CAT.encode() * 99)[:-20],
            "a.conllu.gz cannot be read to its end",
        ),
        ("a.zip", b"PK\3\4junk", "a.zip is cut short"),
        ("a.conllu", bytes(range(256)), "a.conllu is binary"),
        ("a.conllu", CAT + "x" * 300_000, "no sentence ends within"),
        ("a.conllu", CAT * 9 + conllu("x/NN/5/dep") * 6, "line 37: head out of range. 6 of 15"),
        ("a.txt", "Seine\tPPOSAT\t-\nFrau\tNN\t-\n", "no known layout"),
        ("a.txt", CAT.replace("\t", " "), "no known layout"),
    ],
    ids=range(7),
)
def test_files_that_are_refused(tmp_path, monkeypatch, name, content, message):
    monkeypatch.setattr(sources, "MAX_SENTENCE_BYTES", 100_000)
    monkeypatch.setattr(sources, "SHARD_BYTES", 10_000)
    with pytest.raises(CorpusError, match=message):
        build(tmp_path, content, name)


@pytest.mark.parametrize(
    ("name", "language", "arc"),
    [
        ("wacky/pukwac.vert", "en", "eat patient sandwich"),
        ("ud/en_ewt.conllu", "en", "replace patient jurist"),
        ("ud/en_ewt_v1.4.conllu", "en", "replace patient jurist"),
        ("srl/en_ewt_up1.conllu", "en", "come patient story"),
        ("srl/en_conll2009.conll", "en", "take patient temperature"),
        ("clearnlp/en_clearnlp_7col.cnlp", "en", "provide patient resource"),
        ("clearnlp/en_spacy_conll.conllu", "en", "like patient cookie"),
        ("conllup/en_parseme.cupt", "en", "join patient group"),
        ("conllup/fr_9col.conllup", "fr", "faire prep:dans contexte"),
        ("ud/de_gsd.conllu", "de", "einlösen patient geburtstagsgutschein"),
        ("ud/de_dwds_phrasal.conll", "de", "bereithalten patient lehre"),
        ("ud/it_isdt.conllu", "it", "sbarrare patient porta"),
        ("conllx/fi_ftb3.conll", "fi", "antaa patient perussääntö"),
    ],
)
def test_real_samples(formats, tmp_path, name, language, arc):
    scheme = ROOT / "examples" / "finntreebank.toml" if "ftb" in name else None
    model = verbfit.build(formats / name, tmp_path / "model", min_count=1, scheme=scheme)
    assert (model.info()["language"], model.info()["skipped"]) == (language, {})
    assert tuple(arc.split()) in arcs(model)


@pytest.mark.parametrize(
    "name", ["corenlp/en_7col_unparsed.conll", "vrt/de_cwb.vrt", "conllup/ja_up2_standoff.conllup"]
)
def test_real_unparsed_samples(formats, tmp_path, name):
    with pytest.raises(CorpusError, match="line.*head"):
        verbfit.build(formats / name, tmp_path / "model")


def test_two_versions_of_a_treebank_agree(formats, tmp_path):
    def sentences(name):
        blocks = (formats / "ud" / name).read_text().strip().split("\n\n")
        rows = ([line.split("\t") for line in block.split("\n")] for block in blocks)
        return {
            tuple(r[1] for r in own if r[0].isdigit()): b
            for own, b in zip(rows, blocks, strict=True)
        }

    versions = [sentences(name) for name in ("en_ewt.conllu", "en_ewt_v1.4.conllu")]
    shared = versions[0].keys() & versions[1].keys()
    new, old = (arcs(build(tmp_path, "\n\n".join(own[s] for s in shared))) for own in versions)
    both, either = (
        sum(n for arc, n in c.items() if arc[1] in ("agent", "patient"))
        for c in (new & old, new | old)
    )
    assert both >= 0.9 * either > 200
