"""`kakiwake align`, `kakiwake evaluate alignment` and `kakiwake evaluate links`."""

import tarfile
from pathlib import Path

import pytest

from kakiwake.cli.app import main
from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.links import read_links
from kakiwake.lab.evaluate.jsemcor import TaggedWord, read_jsemcor
from kakiwake.lab.evaluate.split import Split, part_of

FILES = {
    "senses.csv": """word,tag,sentence
手,body,棚の本に{手}を伸ばす。
手,body,食事の前に{手}を洗う。
手,means,何かうまい{手}はないか。
手,means,もうこの{手}しかない。
一緒,1,友達と{一緒}に遊ぶ。
""",
    "categories.csv": """word,tag,sentence
手,1.5603,冷たい{手}を握る。
手,1.5603,子どもが{手}を振る。
手,1.3081,ほかに打つ{手}がない。
""",
    "gold.csv": "word,sense,category\n手,body,1.5603\n手,means,1.3081\n一緒,1,-\n",
    "supersenses.csv": "synset,supersense\n00000001-n,noun.animal\n00000002-n,noun.artifact\n",
    "links.csv": """word,reading,synset,gold_bunrui_no,candidates_from_wlsp2unidic
マウス,まうす,00000001-n,1.5501,1.4620|1.5501
マウス,まうす,00000002-n,1.4620,1.4620|1.5501
マウス,まうす,00000002-n,1.9998,1.9998|1.9999
猫,ねこ,00000006-n,1.5501,1.5501
""",
}
ALIGN = "align corpora senses.csv categories.csv"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    return lambda command: (main(command.split()), *capsys.readouterr())


@pytest.fixture
def archive(tmp_path):
    """Four KAF files, each with マウス as an animal and as a device."""
    sentences = [("猫が", "を捕まえて食べた"), ("パソコンの", "をクリックする")]
    forms = terms = ""
    for n, (before, after) in enumerate(sentences, 1):
        words = enumerate((before, "マウス", after))
        forms += "".join(f'<wf wid="w{n}.{at}" sent="{n}">{word}</wf>' for at, word in words)
        terms += f"""<term lemma="マウス"><span><target id="w{n}.1"/></span>
            <externalRef reference="jpn-11-マウス-n"><externalRef reference="jpn-11-0000000{n}-n"/>
            </externalRef></term><term lemma="x"><span><target id="w{n}.0"/></span></term>"""
    kaf = tmp_path / "kaf.xml"
    kaf.write_text(f"<KAF><text>{forms}</text><terms>{terms}</terms></KAF>", encoding="utf-8")
    with tarfile.open(tmp_path / "jsemcor.tar.xz", "w:xz") as tar:
        for name in "abcd":
            tar.add(kaf, f"data/{name}.xml")
    return tmp_path / "jsemcor.tar.xz"


@pytest.mark.parametrize("options", ["", "--paper --decision majority", "--method pooled"])
def test_two_corpora_are_aligned_and_scored(run, ready_home, options):
    status, _, err = run(f"{ALIGN} {options} --gold gold.csv -o table.tsv")
    table = {
        key.sense: [link.number for link in links]
        for key, links in read_links(Path("table.tsv")).items()
    }
    assert (status, table) == (0, {"body": ["1.5603"], "means": ["1.3081"], "1": []})
    assert "3 senses, 1 with no correspondence" in err
    assert "most-frequent precision 0.500  recall 0.500  F 0.500" in err
    assert "F 1.000" in run("align score table.tsv gold.csv")[1]


def test_the_baseline_needs_no_model(run):
    status, out, _ = run(f"{ALIGN} --method most-frequent")
    assert status == 0
    assert out.endswith("一緒\t1\t-\t0.00\n手\tbody\t1.5603\t0.67\n手\tmeans\t1.5603\t0.67\n")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o senses.csv", "not an alignment table"),
        ("-o absent/table.tsv", "no folder"),
        ("--epochs 3", "--method fine-tuned"),
        ("--shared-tags", "--method pooled"),
        ("--decision all --min-votes 2", "--decision threshold"),
        ("--gold senses.csv", "senses.csv:1"),
    ],
)
def test_mistakes_are_refused_before_the_model_is_needed(run, options, cause):
    status, out, err = run(f"{ALIGN} {options}")
    assert (status, out) == (2, "")
    assert cause in err
    assert Path("senses.csv").read_text(encoding="utf-8") == FILES["senses.csv"]


def test_look_ups_use_a_table_that_the_user_built(run, ready_home, dictionaries):
    status, out, _ = run("align dictionaries")
    assert (status, "  wordnet, score" in out) == (0, True)
    senses = [sense for sense in Dictionary().lookup("マウス").senses if sense.synset]
    assert [sense.categories[0].number for sense in senses] == ["1.5501", "1.4620"]


def test_jsemcors_parts_share_no_file(archive):
    tuning, report = (read_jsemcor(archive, part) for part in Split)
    assert tuning[0] == TaggedWord("a", "猫がマウスを捕まえて食べた", 2, 5, "マウス", "00000001-n")
    assert [word.file for word in tuning + report] == list("aaddbbcc")


def test_the_alignment_benchmark_reports_every_method(run, ready_home, archive):
    status, out, _ = run(f"evaluate alignment {archive.name} supersenses.csv --part tuning")
    assert status == 0
    assert "precision 0.500  recall 0.500  F 0.500  (4 senses)" in out.splitlines()[2]
    assert "unsupervised\n  all        precision 1.000  recall 1.000  F 1.000" in out
    assert out.count("  majority") == 5


def test_the_benchmarks_corpora_can_be_exported_and_aligned(run, archive):
    assert (
        run(f"evaluate alignment {archive.name} supersenses.csv --part tuning --export x")[0] == 0
    )
    command = "align corpora x/senses.csv x/categories.csv --gold x/gold.csv --method most-frequent"
    assert "F 0.500  (2 senses)" in run(command)[2]


def test_the_core_dictionary_is_aligned_by_every_method(run, ready_home):
    numbers = {"1.5601": "頭 額", "1.3030": "表情 面持ち", "1.3041": "体面 名誉"}
    records = [
        f"1,1,A,体,部,中,{words.split()[0]},{number},01,01,01,{word},{word},{reading}\n"
        for number, words in numbers.items()
        for word, reading in [*((word, "よみ") for word in words.split()), ("顔", "かお")]
    ]
    Path("bunruidb.txt").write_text("".join(records), "utf-8")
    run("dictionary install --sources .")
    status, out, _ = run(f"evaluate core-links --part {part_of('顔')}")
    assert status == 0
    assert (out.count("most frequent"), out.count("  majority"), out.count("  best")) == (2, 8, 3)


def test_a_link_that_cannot_be_answered_counts_as_wrong(run, ready_home, dictionaries):
    assert "66.7% of 3 links (chance 50.0%)" in run("evaluate links links.csv --part tuning")[1]


@pytest.mark.parametrize("command", ["links links.csv --fit gold.csv", "alignment a b --compare 1"])
def test_nothing_is_tuned_on_the_report_part(run, command):
    assert "--part tuning" in run(f"evaluate {command}")[2]
