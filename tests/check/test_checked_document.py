"""The one path from a document to its findings, around the `rules` double."""

import random

import pytest

from kakiwake.check.agenda import Sight
from kakiwake.check.checked_document import CheckedDocument
from kakiwake.check.ignores import Ignores, Scope
from kakiwake.check.sentence import sentences_in
from kakiwake.check.usage import Usage
from kakiwake.documents.prose import NO_JAPANESE, Markup, notices, stretches

PIECES = [
    *("問題は以外と簡単だった。", "体重を図《はか》った。", "保障", "移動。", "異動", "講議。"),
    *("以外", "と", "。", "𠮟", "\n", "\n", "\n", "\n\n", "以\n外と", "保\n障", "《", "》"),
    *("\n```\n", "`", "**", "\n# ", "<b>", "</b>", "<p>", "\\textbf{", "}", "%", "$"),
    *("<!--", "-->", "\r\n", "\r", "\n    ", "\n- ", "、\n"),
]


@pytest.fixture
def opened(rules):
    def opened(text, markup=Markup.PLAIN, usage=None):
        document = CheckedDocument(text, markup, usage)
        document.check_with(rules.cache, "normal")
        return document

    return opened


def work(document, characters=50):
    while job := document.next_job(characters, Sight()):
        assert document.share_checked() < 1
        job()()
    assert document.share_checked() == 1
    return document.findings()


def shown(document):
    """The text with its findings in brackets."""
    text = document.text()
    for finding in reversed(work(document)):
        text = f"{text[: finding.start]}[{finding.word}]{text[finding.end :]}"
    return text


@pytest.mark.parametrize("markup", Markup)
@pytest.mark.parametrize("seed", range(4))
def test_edits_between_and_during_jobs_end_equal_to_a_fresh_check(
    opened, rules, monkeypatch, markup, seed
):
    monkeypatch.setattr("kakiwake.check.checked_document._CHARACTERS_AN_OUTLINE", 100)
    # The double's fresh check knows nothing of slips, and the pieces make some.
    monkeypatch.setattr("kakiwake.check.verdicts.find_slips", lambda _: ())
    chance = random.Random(seed)
    document = opened("".join(chance.choices(PIECES, k=chance.choice([20, 600]))), markup)

    def edit():
        first = chance.randrange(len(document.lines))
        stop = first + chance.randint(1, 2)
        old = "\n".join(line.text for line in document.lines[first:stop])
        start, end = sorted(chance.randint(0, len(old)) for _ in range(2))
        new = old[:start] + "".join(chance.choices(PIECES, k=chance.randint(0, 3))) + old[end:]
        whole_lines = first and chance.random() < 0.2
        document.edit(first, stop, [] if whole_lines else new.split("\n"))

    for step in range(120):
        job = document.next_job(20, Sight(step % 7, step % 7 + 3)) or (lambda: lambda: None)
        if chance.random() < 0.2:
            edit()
        take = job()
        if chance.random() < 0.2:
            edit()
        if chance.random() < 0.9:
            take()
        for finding in document.findings():
            assert document.text()[finding.start : finding.end] == finding.word
        if step % 20 == 19:
            fresh = rules.check(document.text(), markup)
            assert chance.choice([work, CheckedDocument.finish])(document) == fresh
            assert opened(document.text(), markup).finish() == fresh
            assert document.unchecked() == notices(stretches(document.text(), markup))


def test_an_edit_changes_findings_on_other_lines_and_asks_only_of_itself(opened, rules):
    document = opened("人事移動。\n品質の保障。\n講議。\n講議。\n保障する。")
    assert shown(document) == "人事移動。\n品質の[保障]。\n[講議]。\n講議。\n[保障]する。"
    rules.asked.clear()
    document.edit(4, 5, ["保障する。異動の保障。"])
    assert shown(document) == "人事[移動]。\n品質の保障。\n[講議]。\n講議。\n保障する。異動の保障。"
    document.edit(1, 3, [])
    assert shown(document) == "人事[移動]。\n[講議]。\n[保障]する。異動の[保障]。"
    assert rules.asked == ["異動の保障。"]


def test_prose_is_evidence_before_it_is_checked_and_markup_never_is(opened, rules):
    document = opened("人事移動。\n\n異動の話。\n\n`保障` `保障` 保障。", Markup.MARKDOWN)
    while not document.findings():
        document.next_job(1, Sight())()()
    assert rules.asked == ["人事移動。"]
    assert [finding.word for finding in work(document)] == ["移動", "保障"]


def test_documents_that_share_a_usage_are_evidence_for_each_other(opened):
    usage = Usage()
    one, two = opened("人事移動。", usage=usage), opened("異動の話。", usage=usage)
    work(two)
    assert shown(one) == "人事[移動]。"
    two.edit(0, 1, ["別の話。"])
    assert shown(one) == "人事移動。"


def test_sensitivity_and_ignores_apply_without_asking_again(opened, rules):
    document, ignores = opened("以外と追求。\n以外と短い。"), Ignores()
    assert shown(document) == "[以外]と[追求]。\n[以外]と短い。"
    rules.asked.clear()
    ignore = ignores.add(Scope.ONCE, document.text(), 0, 2, "untitled")
    document.ignore_with(ignores, "untitled")
    assert [finding.start for finding in document.findings()] == [3, 7]
    document.check_with(rules.cache, "low")
    assert shown(document) == "以外と追求。\n[以外]と短い。"
    ignores.remove(ignore)
    document.ignore_with(ignores, "untitled")
    assert shown(document) == "[以外]と追求。\n[以外]と短い。"
    assert rules.asked == []


def test_a_line_with_more_sentences_than_the_cache_holds_is_finished(opened, monkeypatch):
    monkeypatch.setattr("kakiwake.check.sentence_cache._CACHED_SENTENCES", 2)
    assert len(work(opened("".join(f"{n}番は以外と短い。" for n in range(30))), 10)) == 30


def test_an_edit_outlines_only_the_lines_around_it(opened, monkeypatch):
    document = opened("\n".join(f"\u3000{n}番目の段落。" for n in range(200)))
    work(document)
    read = []
    monkeypatch.setattr(
        "kakiwake.check.outline.sentences_in", lambda p: read.append(p.text) or sentences_in(p)
    )
    document.edit(150, 151, ["問題は以外と簡単だった。"])
    assert [finding.word for finding in work(document)] == ["以外"]
    assert len(read) == 3


def test_what_is_not_checked_is_named_with_its_place(opened):
    document = opened("前置きです。\n\n問題は以外と簡単だった。", Markup.MARKDOWN)
    assert document.unchecked() is None
    assert (len(work(document)), document.unchecked()) == (1, [])
    document.edit(1, 2, ["", "```"])
    assert work(document) == []
    [(start, _, cause)] = document.unchecked()
    assert document.text()[start:].startswith("```") and "not closed" in cause
    document.edit(0, 4, ["????"])
    work(document)
    assert [each.cause for each in document.unchecked()] == [NO_JAPANESE]


def test_included_files_are_listed_apart(opened):
    document = opened("序文です。\n\\input{chapter}", Markup.LATEX)
    work(document)
    assert document.unchecked() == []
    assert [(each.start, each.path) for each in document.includes()] == [(6, "chapter.tex")]


def test_an_unknown_markup_is_an_error(opened):
    assert opened("`以外と`", "markdown").finish() == []
    with pytest.raises(ValueError, match="markdwon"):
        opened("`以外と`", "markdwon")
