"""Each language is counted as its guidelines say, and no build loses its corpus in silence."""

import json
import logging
import unicodedata

import polars as pl
import pytest
from conftest import ROOT
from corpora import arcs, build, conllu, svo
from hypothesis import given
from hypothesis import strategies as st
from test_layouts import parsed, table, ud

import verbfit
from verbfit import CorpusError, languages
from verbfit.corpus.raw.parsing import Parser
from verbfit.corpus.read import sources
from verbfit.corpus.read.lemmas import normal_lemmas

CASES = {
    "ar_particle": "قرأ agent ولد, قرأ patient كتاب",
    "de_propositions": "malen agent kind, malen patient bild",
    "de_tiger": "jagen agent katze, jagen patient maus",
    "de_von": "entfernen agent mutter, entfernen patient fleck, entfernen prep:von jacke",
    "en_propbank": "become patient student, hit agent carpenter, hit instrument hammer, "
    "hit patient nail, hit prep:with care",
    "en_two_objects": "give agent farmer, give patient hay, give recipient goat",
    "fr_causative": "rire agent enfant",
    "is_dative_object": "loka agent kona, loka patient gluggi",
    "ko_morphemes": "먹 agent 개, 먹 agent 아이, 먹 patient 고기, 먹 patient 밥, 줘 patient 물",
    "nl_underscores": "opruimen agent moeder, opruimen patient slaapkamer",
    "tr_capital_i": "al patient ilaç, al patient ışık",
    "zh_ba": "打开 agent 学生, 打开 patient 门",
}


def roles_of(model):
    return {arc for arc in arcs(model) if verbfit.roles.is_argument(arc[1])}


def case(name, folder):
    path = ROOT / "tests" / "cases" / "corpora" / f"{name}.conllu"
    return build(folder, path.read_bytes(), language=name[:2])


@pytest.mark.parametrize("name", CASES)
def test_cases(tmp_path, name):
    assert roles_of(case(name, tmp_path)) == set(parsed(CASES[name]))


@pytest.mark.parametrize(
    ("name", "verb", "noun", "count"),
    [
        ("tr_capital_i", "ALMAK", "ışık", 2),
        ("ko_morphemes", "먹다", "밥", 1),
        ("ar_particle", "قَرَأَ", "كتاب", 2),
    ],
)
def test_words_are_found_as_a_dictionary_has_them(tmp_path, name, verb, noun, count):
    assert (noun, count) in case(name, tmp_path).fillers(verb, "patient")["noun", "count"].rows()


@pytest.mark.parametrize(
    ("language", "verb", "noun", "wanted"),
    [
        (
            "ko",
            "공부했다 공부+하+였+다 VERB NNG+XSV+EP+EF",
            "책들을 책+들+을 NOUN NNG+XSN+JKO",
            "공부하 책",
        ),
        (
            "ko",
            "자르고 자르+고 CCONJ pvg+ecc",
            "사과나무를 사과+나무+를 NOUN ncn+ncn+jco",
            "자르 사과나무",
        ),
        (
            "nl",
            "opgeruimd op_ruimen VERB _",
            "boekenkasten boek_kast NOUN _",
            "opruimen boekenkast",
        ),
        ("ko", "만들다 만들+다 VERB VV+EF", "핸들을 핸들+을 NOUN NNG+JKO", "만들 핸들"),
        ("fi", "osti ostaa VERB _", "tv-sarjan tv#sarja NOUN _", "ostaa tv-sarja"),
        ("et", "nägi nägema VERB _", "maailma maa_ilm NOUN _", "nägema maailm"),
        ("hu", "megette meg+eszik VERB _", "almát alma NOUN _", "megeszik alma"),
        ("fa", "خورد خورد#خور VERB _", "نان نان NOUN _", "خورد نان"),
        ("ar", "أكل أَكَل VERB _", "خبز خُبز_1 NOUN _", "أكل خبز"),
        ("la", "dixit dico#2 VERB _", "verbum verbum NOUN _", "dico verbum"),
        ("ca", "llegeix llegir VERB _", "novel·les novel·la NOUN _", "llegir novel·la"),
        ("az", "gör gör VERB _", "İşıq İşıq NOUN _", "gör işıq"),
    ],
)
def test_lemmas(tmp_path, language, verb, noun, wanted):
    text = f"1 {verb} _ 0 root _ _\n2 {noun} _ 1 obj _ _\n".replace(" ", "\t")
    assert roles_of(build(tmp_path, text, language=language)) == set(
        parsed(wanted.replace(" ", " patient "))
    )


@given(st.text('aIİıi_+= #2أَ"들', max_size=8), st.sampled_from(sorted(languages.KNOWN)))
def test_a_typed_lemma_is_spelt_as_a_counted_one(text, code):
    language = languages.KNOWN[code]
    [counted] = normal_lemmas(pl.Series([text]), language)
    assert counted == unicodedata.normalize("NFC", language.spellings(text)[1].replace("#", ""))


@pytest.mark.parametrize(
    ("language", "sentence", "wanted"),
    [
        (
            "et",
            "tõstma/VERB/_/0/root käsi/NOUN/_/1/obj üles/ADV/_/1/compound:prt",
            "üles_tõstma patient käsi",
        ),
        (
            "hu",
            "eszik/VERB/_/0/root meg/ADV/_/1/compound:preverb alma/NOUN/_/1/obj",
            "megeszik patient alma",
        ),
        (
            "und",
            "ka/PART/Polarity=Neg/2/compound:prt mi/VERB/_/0/root po/NOUN/_/2/obj",
            "mi patient po",
        ),
        (
            "fr",
            "mère/NOUN/_/3/nsubj:caus faire/AUX/_/3/aux:caus manger/VERB/_/0/root "
            "soupe/NOUN/_/3/obj à/ADP/_/6/case enfant/NOUN/_/3/iobj:agent partir/VERB/_/3/conj",
            "manger patient soupe, manger agent enfant, partir agent mère",
        ),
        (
            "tl",
            "kain/VERB/_/0/root bata/NOUN/_/1/obj:agent isda/NOUN/_/1/nsubj:pass",
            "kain agent bata, kain patient isda",
        ),
        (
            "ta",
            "vettu/VERB/_/0/root katti/NOUN/_/1/obl:inst amma/NOUN/_/1/obl:benef",
            "vettu instrument katti, vettu recipient amma",
        ),
        (
            "es",
            "coche/NOUN/_/3/nsubj ser/AUX/_/3/aux robar/VERB/VerbForm=Part/0/root por/ADP/_/5/case "
            "ladrón/NOUN/_/3/obj",
            "robar patient coche, robar agent ladrón",
        ),
        (
            "es",
            "dar/VERB/_/0/root al/ADP/_/3/case niño/NOUN/_/1/obj pan/NOUN/_/1/obj",
            "dar recipient niño, dar patient pan",
        ),
        (
            "es",
            "él/PRON/Case=Dat|PronType=Prs/2/obj escribir/VERB/_/0/root carta/NOUN/_/2/obj",
            "escribir recipient <pronoun>, escribir patient carta",
        ),
        (
            "id",
            "ikan/NOUN/_/2/nsubj:pass makan/VERB/Voice=Pass/0/root kucing/NOUN/_/2/obj",
            "makan patient ikan, makan agent kucing",
        ),
        (
            "hi",
            "पुलिस/NOUN/_/4/nsubj द्वारा/ADP/_/1/case चोर/NOUN/_/4/obj पकड़/VERB/Voice=Pass/0/root",
            "पकड़ agent पुलिस, पकड़ patient चोर",
        ),
        ("tr", "ev/NOUN/_/2/nsubj yap/VERB/Voice=CauPass/0/root", "yap patient ev"),
        ("tr", "bey/NOUN/_/3/nsubj ev/NOUN/_/3/obj yap/VERB/Voice=Cau/0/root", "yap patient ev"),
        ("ja", "魚/NOUN/_/2/nsubj 食べる/VERB/_/0/root られる/AUX/_/2/aux", "食べる patient 魚"),
        ("ru", "управлять/VERB/_/0/root завод/NOUN/Case=Ins/1/iobj", "управлять case:ins завод"),
        (
            "la",
            "miles/NOUN/_/2/nsubj sequor/VERB/Voice=Pass/0/root dux/NOUN/_/2/obj "
            "urbs/NOUN/_/5/nsubj:pass capio/VERB/Voice=Pass/2/conj",
            "sequor agent miles, sequor patient dux, capio patient urbs",
        ),
        (
            "la",
            "doceo/VERB/_/0/root puer/NOUN/_/1/obj littera/NOUN/_/1/obj",
            "doceo patient puer, doceo patient littera",
        ),
    ],
)
def test_roles(tmp_path, language, sentence, wanted):
    assert roles_of(build(tmp_path, ud(sentence), language=language)) == set(parsed(wanted))


def test_marked_agents_hold_for_every_file(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "SHARD_BYTES", 10)
    phrase = "work/NN/2/nsubj:pass finish/VBN/0/root by/IN/4/case {}/NN/2/{}"
    (tmp_path / "a.conllu").write_text(conllu(phrase.format("noon", "obl")))
    (tmp_path / "b.conllu").write_text(conllu(phrase.format("clerk", "obl:agent")))
    model = verbfit.build(tmp_path, tmp_path / "model", min_count=1, counts_only=True)
    assert roles_of(model) == set(
        parsed("finish patient work, finish agent clerk, finish prep:by noon")
    )


@pytest.mark.parametrize(
    ("sentence", "wanted"),
    [
        (
            "Brief/NOUN/_/2/sb sein/AUX/_/0/ROOT von/ADP/_/5/sbp Frau/NOUN/_/3/nk "
            "schreiben/VERB/VerbForm=Part/6/oc werden/AUX/VerbForm=Part/2/oc",
            "schreiben patient brief, schreiben agent frau",
        ),
        (
            "Koch/NOUN/_/2/sb haben/AUX/_/0/ROOT Brot/NOUN/_/8/oa und/CCONJ/_/3/cd "
            "Käse/NOUN/_/4/cj mit/ADP/_/8/mo Messer/NOUN/_/6/nk schneiden/VERB/VerbForm=Part/2/oc",
            "schneiden agent koch, schneiden patient brot, schneiden patient käse, "
            "schneiden prep:mit messer",
        ),
        (
            "Dieb/NOUN/_/2/sb werden/AUX/_/0/ROOT fassen/VERB/VerbForm=Part/2/oc und/CCONJ/_/3/cd "
            "bestrafen/VERB/VerbForm=Part/4/cj",
            "fassen patient dieb, bestrafen patient dieb",
        ),
        (
            "Problem/NOUN/_/2/sb sein/AUX/_/0/ROOT zu/PART/_/4/pm lösen/VERB/VerbForm=Inf/2/oc",
            "lösen patient problem",
        ),
        (
            "Gast/NOUN/_/2/sb werden/AUX/_/0/ROOT Kind/NOUN/_/4/da helfen/VERB/VerbForm=Inf/2/oc",
            "helfen agent gast, helfen recipient kind",
        ),
        (
            "Buch/NOUN/_/0/ROOT der/PRON/PronType=Rel/4/oa Kind/NOUN/_/5/sb "
            "lesen/VERB/VerbForm=Part/5/oc haben/AUX/_/1/rc",
            "lesen agent kind, lesen patient buch",
        ),
        (
            "Frau/NOUN/_/2/sb sagen/VERB/_/0/ROOT Kind/NOUN/_/4/sb machen/VERB/_/2/oc "
            "Tür/NOUN/_/4/oa auf/ADP/_/4/svp",
            "sagen agent frau, aufmachen agent kind, aufmachen patient tür",
        ),
    ],
)
def test_tiger(tmp_path, sentence, wanted):
    assert roles_of(build(tmp_path, ud(sentence), language="de")) == set(parsed(wanted))


@pytest.mark.parametrize(
    ("verb", "marker", "label", "role"),
    [
        ("give", "to", "ARG2", "recipient"),
        ("attach", "to", "ARG2", "prep:to"),
        ("break", "with", "ARG2", "instrument"),
        ("cut", "with", "ARG3", "instrument"),
        ("cut", "from", "ARG2", "prep:from"),
        ("compare", "with", "ARG2", "prep:with"),
        ("hit", "with", "ARGM-MNR", "prep:with"),
    ],
)
def test_propbank_goes_by_the_verb_and_its_preposition(tmp_path, verb, marker, label, role):
    sentence = f"{verb}/VB/0/root/{verb}.01/V {marker}/IN/3/case/_/_ thing/NN/1/obl/_/{label}"
    text = table("{i} {w} {w} _ {t} _ {h} {l} _ _", sentence)
    assert roles_of(build(tmp_path, text)) == {(verb, role, "thing")}


def test_ancora(tmp_path):
    sentence = (
        "madre/n/2/suj/_/arg0-agt dar/v/0/sentence/dar.a32/_ pan/n/2/cd/_/arg1-pat "
        "a/s/2/ci/_/arg2-ben niño/n/4/sn/_/_ en/s/2/cc/_/argM-loc el/d/8/spec/_/_ casa/n/6/sn/_/_ "
        "con/s/2/cc/_/argM-ins pinza/n/9/sn/_/_ con/s/2/cc/_/argM-mnr cariño/n/11/sn/_/_"
    )
    text = table("{i} {w} {w} {w} {t} {t} _ _ {h} {h} {l} {l} _", sentence)
    assert roles_of(build(tmp_path, text, language="es")) == set(
        parsed(
            "dar agent madre, dar patient pan, dar recipient niño, dar location casa, "
            "dar instrument pinza, dar prep:con cariño"
        )
    )
    assert ("dar", "patient", "pan") in roles_of(build(tmp_path, text, roles="syntax"))


def test_a_korean_particle_is_a_case(tmp_path):
    text = "1 칼로 칼+로 ADV ncn+jca _ 2 advcl _ _\n2 잘라 자르+어 VERB pvg+ef _ 0 root _ _\n"
    assert roles_of(build(tmp_path, text.replace(" ", "\t"))) == {("자르", "case:로", "칼")}


def test_korean_is_known_by_its_script(tmp_path):
    text = (ROOT / "tests" / "cases" / "corpora" / "ko_morphemes.conllu").read_bytes()
    assert build(tmp_path, text).info()["language"] == "ko"


def test_shares_are_reported(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    build(
        tmp_path,
        conllu(*[svo("cat", "eat", "fish")] * 3, "it/PRP/2/nsubj eat/VBD/0/root 12/NN/2/obj"),
    )
    assert "Of 4 subjects, 75% became arcs; 25% are no noun, name or personal" in caplog.text
    assert "Of 4 objects, 75% became arcs; 25% have a lemma, or a verb, that is no" in caplog.text


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        (svo("cat", "eat@2", "fish"), "line 5: only 2 of 82 .* no word.*--language"),
        ("cat/CD/2/nsubj eat/VBD/0/root fish/CD/2/obj", "line 5: .*no noun.*--scheme"),
    ],
)
def test_a_corpus_that_is_mostly_lost_is_refused(tmp_path, sentence, cause):
    text = conllu(svo("cat", "eat", "fish"), *[sentence] * 40)
    with pytest.raises(CorpusError, match=cause):
        build(tmp_path, text)
    assert len(roles_of(build(tmp_path, text, max_skipped=1))) == 2


GERMAN = (
    "Die Katze jagt die Maus. Der Hund jagt die Katze. Der Mann hat das Haus verkauft. "
    "Das Auto wurde von einem Dieb gestohlen. Er macht die Tür auf.\n"
)


def test_german_text_is_never_parsed_as_english(tmp_path):
    with pytest.raises(CorpusError, match="not look like English.*--language"):
        build(tmp_path, GERMAN, "a.txt")


def test_german_text_to_a_model_and_a_score(tmp_path, run):
    pytest.importorskip("de_core_news_sm", reason="needs: python -m spacy download de_core_news_sm")
    model = build(tmp_path, GERMAN, "a.txt", language="de", jobs=1)
    wanted = "verkaufen agent mann, stehlen agent dieb, stehlen patient auto, aufmachen patient tür"
    assert roles_of(model) >= set(parsed(wanted))
    (tmp_path / "a.csv").write_text("sentence\nDer Hund hat die *Maus* nicht gejagt.\n")
    command = "score", tmp_path / "a.csv", "--model", model.counts.folder, "--format", "json"
    [row] = json.loads(run(*command).out)
    assert row["fit"] == pytest.approx(model.fit("jagen", "Maus", "patient", {"agent": "Hund"}))
    assert "negation" in row["note"]


def test_a_pipelines_labels_are_checked_first(tmp_path, monkeypatch):
    monkeypatch.setattr(Parser, "labels", ["ROOT", "k1", "k2"])
    with pytest.raises(CorpusError, match="cannot count by: k1, k2.*--scheme"):
        build(tmp_path, GERMAN, "a.txt", pipeline="any")


@pytest.mark.parametrize("label", ["obj:cau", "obj:cs", "obj:agent"])
def test_a_causee_is_an_agent_but_a_cause_is_not(tmp_path, label):
    text = (ROOT / "tests" / "cases" / "corpora" / "causes.conllu").read_text("utf-8")
    counted = arcs(build(tmp_path, text.replace("obj:cau", label), language="myv"))
    assert {arc for arc in counted if arc[1] in ("agent", "patient")} == {
        ("сорномс", "agent", "ломань"),
        ("yigla", "agent", "uka"),
    }
