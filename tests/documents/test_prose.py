import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakiwake.documents.differences import differences, share_out
from kakiwake.documents.passage import NOT_IN_SOURCE
from kakiwake.documents.prose import Markup, passages, stretches


def prose(text, markup=Markup.MARKDOWN):
    return [passage.text for passage in passages(text, markup)]


@pytest.mark.parametrize("markup", Markup)
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("山の｜頂上《いただき》へ", "山の頂上へ"),
        ("山の|頂上《サミット・1》へ", "山の頂上へ"),
        ("体重を図《はか》った", "体重を図った"),
        ("𠮟《しか》る葛\U000e0100《くず》", "𠮟る葛\U000e0100"),
        ("Ｘ《エックス》線", "Ｘ線"),
        ("それは《《以外》》だ", "それは以外だ"),
        ("漢字(かんじ)と仮名（カナ）", "漢字と仮名"),
        ("｜その人（かれ）が", "その人が"),
        ("結果（以外と簡単）だ", "結果（以外と簡単）だ"),
        ("それは（たぶん）違う", "それは（たぶん）違う"),
        ("結果｜（たぶん）違う", "結果（たぶん）違う"),
        ("名画《睡蓮》を見た", "名画《睡蓮》を見た"),
        ("技の名は｜《ひかり》", "技の名は《ひかり》"),
        ("閉じない《ルビ", "閉じない《ルビ"),
        ("甲｜乙", "甲｜乙"),
        ("以外［＃「以外」に傍点］だ", "以外だ"),
        ("※［＃「てへん＋劣」、第3水準1-84-77］《むし》る", "※る"),
        ("字［＃「※［＃「口＋世」］」に傍点］だ", "字だ"),
        ("絵<i123|456>です", "絵です"),
        ("以\u200b外\u2028です", "以外 です"),
        ("https://example.com/a_b_c?q=1を見る", "Xを見る"),
        ("先にhttps://ja.wikipedia.org/wiki/体制_(政治)を見る", "先にXを見る"),
    ],
)
def test_ruby_notes_and_addresses_are_hidden(source, expected, markup):
    assert prose(source, markup) == [expected]


def test_plain_text_is_one_passage_a_line_and_keeps_its_stars():
    found = passages("一\r\n\r\n# **二**\r三\n\u3000\n［＃改ページ］", Markup.PLAIN)
    assert [(p.text, p.start, p.end) for p in found] == [
        ("一", 0, 1),
        ("# **二**", 5, 12),
        ("三", 13, 14),
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# 見出し #\n本文\n\n題\n==", ["見出し", "本文", "題"]),
        ("問題は以\n外と\n  簡単", ["問題は以外と簡単"]),
        ("two\nwords", ["two words"]),
        ("住所  \n氏名\\\n年齢<br>性別", ["住所 氏名 年齢 性別"]),
        ("- 一\n  続き\n\t- 二\n\n1. 三", ["一続き", "二", "三"]),
        ("> 引\n> 用\n怠惰\n> > 奥", ["引用怠惰", "奥"]),
        (
            "| 甲 | 甲 |\n|---|---|\n| `a\\|b` 乙 | 丙\\|丁 |\n| | 戊",
            ["甲", "甲", "X 乙", "丙|丁", "戊"],
        ),
        ("---\ntitle: 以外\n---\n本文", ["以外", "本文"]),
        ("---\n# 注\n\n題名: 以外\n...\n本文", ["以外", "本文"]),
        ("+++\ntitle = '以外'\n+++\n本文", ["以外", "本文"]),
        ("---\n場面の一。\n\n---\n場面の二。", ["場面の一。", "場面の二。"]),
        ("```\n以外\n\n以外\n```\n本文\n\n    以外", ["本文"]),
        ("- 例\n\n  ~~~\n  以外\n  ~~~", ["例"]),
        ("<!--\n以外\n\n以外\n-->\n\n<div>\n以外\n</div>\n\n本文", ["以外", "本文"]),
        ("`以外`と``a`\nb``と`", ["XとXと`"]),
        (
            "**太**と*斜*と~~消~~と _下_ と snake_case と 2 * 3",
            ["太と斜と消と 下 と snake_case と 2 * 3"],
        ),
        ("これは**「強調」**です", ["これは「強調」です"]),
        ('[説*明*](/以外 "以外")と<https://a.b/以外>', ["説明とX"]),
        ("[説明][名]と[名]と[注]\n\n[名]: /以外", ["説明と[名]と[注]"]),
        ("図![代`a`替[内](b)](以外.png)[![絵](a)](b)", ["図代X替内絵"]),
        ("本文[^1]です\n\n[^1]: 以外な注。", ["本文です", "以外な注。"]),
        ("甲&amp;乙&#x4E19;&#10;&nosuch;", ["甲&乙丙 &nosuch;"]),
        ("\\*星\\*と\\円", ["*星*と\\円"]),
        ("<b>太</b><code>以外</code><!-- 以外 -->です", ["太Xです"]),
        ("<ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp></ruby>字", ["漢字"]),
    ],
)
def test_markdown(source, expected, line_end):
    assert prose(source.replace("\n", line_end)) == expected


@pytest.mark.parametrize(
    ("source", "word", "suggestion", "marked", "corrected"),
    [
        ("> は**以外**と", "以外", "意外", ["以外"], "> は**意外**と"),
        ("｜以外《いがい》と", "以外", "意外", ["以外"], "｜意外《いがい》と"),
        ("を図《はか》った", "図っ", "量っ", ["図"], "を量《はか》った"),
        ("> は以\n> 外と", "以外", "意外", ["以"], "> は意\n> 外と"),
        ("- を保\r\n  証する", "保証", "補償", ["保", "証"], "- を補\r\n  償する"),
        ("を保[証](u)する", "保証", "補償", ["保[証"], "を補[償](u)する"),
        ("を**現**す", "現す", "表わす", ["現"], "を**表わ**す"),
        ("を表**わす**", "表わす", "現す", ["表**わ"], "を現**す**"),
    ],
)
def test_a_correction_keeps_the_markup(source, word, suggestion, marked, corrected):
    (passage,) = passages(source, Markup.MARKDOWN)
    start = passage.text.index(word)
    corrections = passage.corrections(start, start + len(word), [suggestion])
    assert [correction.word for correction in corrections] == marked
    for start, end, _, (replacement,) in reversed(corrections):
        source = source[:start] + replacement + source[end:]
    assert source == corrected


def test_a_narrowed_correction_offers_only_the_suggestions_that_fit_it():
    (passage,) = passages("追\n求", Markup.MARKDOWN)
    assert passage.corrections(0, 2, ["追及", "対球", "追究"]) == [(2, 3, "求", ("及", "究"))]


def test_a_placeholder_cannot_be_corrected():
    (passage,) = passages("`a`線", Markup.MARKDOWN)
    assert passage.source_span(0, 2) is None
    assert passage.corrections(0, 2, ["光線"]) == []


FRAGMENTS = [
    *"以外か𠮟😀a1 \t\n\r\u3000\xa0\u2028\ufeff\0*_`[]()<>|\\#!-｜《》（）",
    *("\n\n", "\r\n", "\n> ", "\n- ", "\n1. ", "\n# ", "```", "~~", "](u)", "![", "&amp;", "<b>"),
    *("\n|-|-|\n", "\n---\n", "［＃", "］", "http://a", "[^1]", "[a]: b", "<rt>", "</rt>", "    "),
    *'{}$%&。、"~=',
    *("<!--", "-->", "<p>", "<pre>", "</pre>", "<code>", '<a alt="あ">', "/*", "*/"),
    *("\\footnote{", "\\label{", "\\item[", "\\x{", "\\begin{verbatim}", "\\end{verbatim}", "\\["),
    *("\\iffalse", "\\fi", "#f(", "#footnote[", "#set ", "@<b>{", "\n//list{\n", "\n//table{\n"),
    *(
        "\n//}\n",
        "\n!!! a\n",
        "\n```{note}\n",
        "a: ",
        "健康に感心がある。\n",
        "期限までに市の税金を納\n",
    ),
    *("\n<!-- kakiwake: off -->\n", "\n<!-- kakiwake: on -->\n", "\n% kakiwake: off\n"),
]
sources = st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join)


@settings(max_examples=700, derandomize=True)
@given(sources, st.sampled_from(Markup))
def test_every_character_stands_where_its_passage_says(source, markup):
    done = 0
    for passage in passages(source, markup):
        assert passage.text.splitlines() == [passage.text]
        assert done <= passage.start < passage.end <= len(source)
        done = passage.start
        for character, offset in zip(passage.text, passage.offsets, strict=True):
            if offset != NOT_IN_SOURCE:
                assert done <= offset < passage.end
                assert source[offset] == character
                done = offset + 1
        # A note or a description may lie within the passage before it.
        done = passage.start
        for start in range(len(passage.text) - 1):
            for first, last, word, _ in passage.corrections(start, start + 2, ["意概"]):
                assert source[first:last] == word
                assert not {"\r", "\n"} & set(word)


def outline(text, markup, start=0, shift=0):
    return [
        (
            stretch.start + shift,
            stretch.end + shift,
            [(p.text, p.start + shift) for p in stretch.passages],
            [(u.cause, u.start + shift) for u in stretch.unchecked],
        )
        for stretch in stretches(text, markup, start)
    ]


@settings(max_examples=500, derandomize=True)
@given(sources, sources, sources, sources, st.sampled_from(Markup))
def test_outlining_again_around_an_edit_gives_the_whole_outline(before, old, new, after, markup):
    was = outline(before + old + after, markup)
    moved = outline(before + old + after, markup, shift=len(new) - len(old))
    kept = was[: max(0, sum(start <= len(before) for start, *_ in was) - 2)]
    text = before + new + after
    for stretch in outline(text, markup, kept[-1][1] if kept else 0):
        kept.append(stretch)
        if stretch[1] > len(before + new) and stretch[1] in [end for _, end, *_ in moved]:
            kept += [each for each in moved if each[0] >= stretch[1]]
            break
    assert kept == outline(text, markup)


@given(st.text("以外あ\n\u2028", min_size=1), st.text("以外あ\n\u2028"))
def test_differences_and_shares_rebuild_the_new_text(old, new):
    assert "".join(share_out(old, new)) == new
    for start, end, replacement in reversed(list(differences(old, new))):
        old = old[:start] + replacement + old[end:]
    assert old == new
