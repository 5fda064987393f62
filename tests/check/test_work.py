from pathlib import Path

import pytest

from kakiwake.check.agenda import Sight
from kakiwake.check.checked_document import CheckedDocument
from kakiwake.check.equal_findings import group_findings
from kakiwake.check.finding import Finding
from kakiwake.check.ignores import Ignores, Scope
from kakiwake.check.work import Work


@pytest.fixture
def work(tmp_path):
    return Work(tmp_path)


@pytest.fixture
def member(work, rules):
    def member(text):
        document = CheckedDocument(text)
        document.check_with(rules.cache, "normal")
        work.join(document)
        document.read_through()
        return document

    return member


def marked(document):
    while job := document.next_job(50, Sight()):
        job()()
    return [finding.word for finding in document.findings()]


def test_its_documents_are_in_counting_order_less_the_excluded_and_other_works(tmp_path):
    (tmp_path / "kakiwake.toml").write_text('exclude = ["/稿/old/"]', "utf-8")
    for name in ("第10話.txt", "第2話.txt", "old/a.txt", "外伝/a.txt", "外伝/kakiwake.toml"):
        (tmp_path / "稿" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "稿" / name).touch()
    search = Work(tmp_path / "稿").search()
    assert [Path(name).name for name in search.documents] == ["第2話.txt", "第10話.txt"]
    assert ["外伝" in notice for notice in search.notices()] == [True]


def test_a_chapter_is_evidence_until_it_leaves(work, member):
    one, two = member("品質の保障。"), member("保障と保障。")
    assert marked(one) == []
    work.leave(two)
    assert (marked(one), marked(two)) == (["保障"], ["保障", "保障"])


def test_words_and_preferences_apply_without_asking_the_judge_again(work, member, rules):
    document = member("社会保障の追求。\nサーバが出来た。")
    assert marked(document) == ["保障", "追求"]
    rules.asked.clear()
    work.add_word("社会保障")
    assert [finding.word for finding in document.findings()] == ["追求"]
    work.prefer("できる", ["出来る"])
    work.prefer("追究", ["追求"])
    assert marked(document) == ["追求", "出来"]
    assert document.findings()[0].suggestions == ("追究",)
    work.file.unlink()
    assert work.refresh()
    assert (marked(document), rules.asked) == (["保障", "追求"], [])


def test_a_job_begun_before_a_preference_does_not_hide_it(work, member):
    document = member("サーバを使う。")
    document.next_job(50, Sight())()()
    take = document.next_job(50, Sight())()
    work.prefer("サーバー", ["サーバ"])
    take()
    assert marked(document) == ["サーバ"]


def test_a_broken_file_is_a_problem_and_the_last_settings_hold(work):
    work.add_word("幻装")
    work.file.write_text("words = [")
    assert not work.refresh()
    assert (work.settings.words, work.problem.line) == (("幻装",), 1)


def test_equal_findings_are_grouped_across_documents(member):
    texts = {"a": "追求は以外と。以外と。", "b": "以外と。"}
    groups = group_findings({name: member(text).finish() for name, text in texts.items()})
    assert [(group.word, len(group.members)) for group in groups] == [("追求", 1), ("以外", 3)]
    assert groups[1].edits() == {"a": [(3, 5, "意外"), (7, 9, "意外")], "b": [(0, 2, "意外")]}


@pytest.mark.parametrize("scope", Scope)
@pytest.mark.parametrize(("span", "left"), [((3, 4), 0), ((2, 4), 0), ((2, 3), 1)])
def test_an_ignored_shorter_word_silences_a_finding_whose_change_it_covers(scope, span, left):
    text, ignores = "あの幻装兵だ。", Ignores()
    ignores.add(scope, text, *span, "untitled")
    finding = Finding(2, 5, "幻装兵", ("幻想兵",), 0.9, True)
    assert len(ignores.filter([finding], text, "untitled")) == left
