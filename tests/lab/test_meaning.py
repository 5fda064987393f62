import lzma

import pytest

from kakiwake.align.cache import VectorCache
from kakiwake.check.finding import Finding
from kakiwake.cli.app import main
from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.install.build import build_dictionary
from kakiwake.dictionary.sense_counts import SHIPPED_COUNTS
from kakiwake.lab.evaluate.coverage import pointed_entries
from kakiwake.lab.evaluate.definitions import measure_coverage
from kakiwake.lab.evaluate.senses import fit, outcome_of, read_sentences, run_trials
from kakiwake.lab.evaluate.split import Split

SENTENCES = """headword\treading\tgloss\tsentence
顔\tかお\tface\t洗面所で{顔}を洗う。
顔\tかお\thonour, reputation\t恩師の{顔}を立てる。
顔\tかお\tknow many people\t彼女は{顔}が広い。
顔\tかお\ta gloss since reworded\t{顔}だ。
"""


def test_the_shipped_counts_are_those_of_the_tuning_part_alone(shared, tmp_path):
    archive, output = shared / "alignment/jsemcor.tar.xz", tmp_path / "counts.xz"
    assert main(["evaluate", "sense-counts", str(archive), str(output)]) == 0
    assert lzma.decompress(output.read_bytes()) == lzma.decompress(SHIPPED_COUNTS.read_bytes())


def test_marks_are_scored_and_fitted_by_the_meant_sense(language_model, tmp_path):
    records = (
        f"1,1,A,体,部,中,項,{n},01,01,01,顔,顔,かお\n" for n in ("1.5601", "1.3041", "1.3142")
    )
    (tmp_path / "bunruidb.txt").write_text("".join(records), "utf-8")
    build_dictionary(tmp_path)
    (tmp_path / "sentences.tsv").write_text(SENTENCES, "utf-8")
    rows = read_sentences(tmp_path / "sentences.tsv")
    trials = run_trials(rows, VectorCache(language_model, tmp_path))
    face = trials[0].entry.senses[0]
    assert outcome_of(trials, [face, face, None]) == pytest.approx((3, 1 / 3, 1 / 3, 1 / 3))
    weighing = fit(trials, with_model=True)
    assert outcome_of(trials, [trial.marked_by(weighing) for trial in trials]) == (3, 1, 1, 0)


def test_coverage_counts_entries_and_names_the_words_without_one(tmp_path, capsys):
    (tmp_path / "words.txt").write_text("# A comment\n留学生\nスマホ\n余罪追及\n", "utf-8")
    for part in "tuning", "report":
        main(["evaluate", "coverage", str(tmp_path / "words.txt"), "--part", part])
    out = capsys.readouterr().out
    assert sum(int(line.split()[0]) for line in out.splitlines() if "words," in line) == 3
    assert "(1): 余罪追及" in out
    assert "(0)" in out


def test_running_text_counts_each_word_once_and_no_names_or_numbers():
    lines = ["田中が3冊の本を読んだ。", "本をPCで読む。"]
    words = [entry.lemma for part in Split for entry in pointed_entries(lines, part)]
    assert sorted(words) == ["冊", "本", "読む"]


def test_only_a_written_non_word_is_left_out_of_the_share():
    marks = [
        ("責任を追求する。", Finding(3, 5, "追求", ("追及", "椎弓"), 0.9, True)),
        ("詳細は後術する。", Finding(3, 5, "後術", ("追及",), 0.9, True)),
    ]
    coverage = measure_coverage(Dictionary(), marks)
    assert (coverage.undefined, coverage.non_words) == ({"椎弓": 1}, {"後術": 1})
    assert coverage.share == pytest.approx(3 / 4)
    assert measure_coverage(Dictionary(), marks, suggestions=1).share == 1
