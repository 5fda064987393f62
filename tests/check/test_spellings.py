import json

import pytest
from typer.testing import CliRunner

from kakiwake.check.own_words import OwnWords
from kakiwake.check.spellings.survey import Survey
from kakiwake.cli.app import app
from kakiwake.documents.prose import Markup


def groups(text, markup=Markup.PLAIN, own_words=None):
    return Survey().groups({"a": (text, markup)}, own_words)


@pytest.mark.parametrize(
    ("text", "preferred", "unified"),
    [
        ("申し込みは今日。申込みを待つ。", "申込み", "申込みは今日。申込みを待つ。"),
        ("試験を行なった。式を行う。", "行う", "試験を行った。式を行う。"),
        ("理解出来ない。すぐできる。出来事だ。", "できる", "理解できない。すぐできる。出来事だ。"),
        ("わかった。分かるよ。", "分かる", "分かった。分かるよ。"),
        ("子供が遊ぶ。子どもと行く。", "子ども", "子どもが遊ぶ。子どもと行く。"),
        (
            "ウェブサーバとウェブサーバーを使う。",
            "サーバー",
            "ウェブサーバーとウェブサーバーを使う。",
        ),
        ("魔晶石を買う。魔昌石を売る。", "魔晶石", "魔晶石を買う。魔晶石を売る。"),
        ("魔導技師の魔導銃。魔道技師。", "魔導技師", "魔導技師の魔導銃。魔導技師。"),
        ("私は行く。わたしの本。", "わたし", "わたしは行く。わたしの本。"),
        ("リゼロッテだ。リーゼロッテ様。", "リゼロッテ", "リゼロッテだ。リゼロッテ様。"),
        ("読む事だ。書くことだ。事を起こす。", "こと", "読むことだ。書くことだ。事を起こす。"),
        (
            "｜子供《こども》と、子どもと、**子**供。",
            "子ども",
            "｜子ども《こども》と、子どもと、**子**ども。",
        ),
    ],
)
def test_one_word_s_spellings_are_grouped_and_unified(text, preferred, unified):
    (group,) = groups(text, Markup.MARKDOWN)
    if "*" not in text:
        terms = OwnWords(prefer={preferred: group.texts}).terms(text)
        marked = sorted((term.start, term.end, *term.suggestions) for term in terms)
        assert marked == group.edits(preferred)["a"]
    for start, end, replacement in reversed(group.edits(preferred)["a"]):
        text = text[:start] + replacement + text[end:]
    assert text == unified


@pytest.mark.parametrize(
    "text",
    [
        "橋を渡る。端に寄る。",
        "時間を計る。体重を量る。距離をはかる。",
        "時が来た。困ったときは呼べ。",
        "映画を見る。読んでみる。",
        "申込書を出す。申し込みを待つ。",
        "ビルでビールを飲む。",
        "科学者と化学者。私立大学と市立大学。",
        "第一章と第一条。",
        "是忠王と是貞王。",
        "常任理事、常任理事、常務理事。",
        "私立大学、私立大学、市立大学。",
        "調査を行った。東京へいく。学校に行く。",
        "会社を辞める。冗談はやめて。",
        "買ってみた（笑）。笑いが起きた。",
    ],
)
def test_different_words_and_uses_are_not_grouped(text):
    assert groups(text) == []


def test_a_part_of_a_work_s_word_is_not_listed():
    text = "子供銀行と子どもの話。"
    assert (len(groups(text)), groups(text, own_words=OwnWords(["子供銀行"]))) == (1, [])


def test_the_command_counts_across_files_commonest_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "1.txt").write_text("題\n彼の子供。", "utf-8")
    (tmp_path / "2.md").write_text("子どもと子ども。`子供`", "utf-8")
    result = CliRunner().invoke(app, ["spellings", ".", "--format", "json"])
    ((first, second),) = (group["spellings"] for group in json.loads(result.stdout))
    assert (result.exit_code, first["text"], first["count"]) == (0, "子ども", 2)
    assert second["places"] == [{"path": "1.txt", "line": 2, "column": 3}]
    assert CliRunner().invoke(app, ["spellings", "."]).stdout.startswith("子ども (2) / 子供 (1)\n")
