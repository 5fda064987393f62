import pytest

from kakiwake.check.finding import Finding
from kakiwake.check.own_words import OwnWords


@pytest.mark.parametrize(
    ("preferred", "other", "text", "expected"),
    [
        (
            "サーバー",
            "サーバ",
            "ウェブサーバとサーバーとサーバル",
            "ウェブ[サーバー]とサーバーとサーバル",
        ),
        ("サーバ", "サーバー", "サーバーとｻｰﾊﾞｰとオブザーバー", "[サーバ]と[サーバ]とオブザーバー"),
        (
            "できる",
            "出来る",
            "出来事は理解出来ないが出来れば",
            "出来事は理解[でき]ないが[できれ]ば",
        ),
        ("出来る", "できる", "すぐできた。", "すぐ[出来]た。"),
        ("わかる", "分かる", "分かった。分ける。", "[わかっ]た。分ける。"),
        ("行う", "行なう", "試験を行なった。", "試験を[行っ]た。"),
        ("くる", "来る", "彼は来ない。春が来た。", "彼は[こ]ない。春が[き]た。"),
        ("来る", "くる", "春がきた。見えてきた。", "春が[来]た。見えてきた。"),
        ("見る", "みる", "映画をみた。読んでみた。", "映画を[見]た。読んでみた。"),
        ("ください", "下さい", "見て下さい。", "見て[ください]。"),
        ("いい", "良い", "良い本で良かった。", "[いい]本で良かった。"),
        ("申込み", "申し込み", "申し込みは明日申し込みます。", "[申込み]は明日申し込みます。"),
        ("申し込み", "申込", "申込は申込書と申込みで", "[申し込み]は申込書と申込みで"),
        ("とき", "時", "困った時は3時に。時が来た。", "困った[とき]は3時に。時が来た。"),
        ("子ども", "子供", "子供たちの子供服", "[子ども]たちの[子ども]服"),
        ("魔晶石", "魔昌石", "大魔昌石炉", "大[魔晶石]炉"),
        ("リゼロッテ", "リーゼロッテ", "リーゼロッテ・ハイム様", "[リゼロッテ]・ハイム様"),
        ("Git", "git", "gitとdigitとgithub", "[Git]とdigitとgithub"),
    ],
)
def test_a_preference_marks_that_word_in_every_form(preferred, other, text, expected):
    found = OwnWords(prefer={preferred: [other]}).terms(text)
    for finding in sorted(found, key=lambda finding: -finding.start):
        assert (finding.kind, finding.word) == ("term", text[finding.start : finding.end])
        text = f"{text[: finding.start]}[{finding.suggestions[0]}]{text[finding.end :]}"
    assert text == expected


@pytest.mark.parametrize(
    ("word", "text", "marked", "suggestion", "spared"),
    [
        ("魔導士", "若い魔導士だ", "導", "道", True),
        ("魔導士", "魔導士が先導する", "先導", "扇動", False),
        ("幻装", "幻装兵が来た", "幻装兵", "幻想兵", True),
        ("幻装", "幻装平が来た", "幻装平", "幻装兵", False),
        ("嗤う", "男は嗤った", "嗤っ", "笑っ", True),
    ],
)
def test_no_part_of_a_work_s_word_is_marked(word, text, marked, suggestion, spared):
    start = text.index(marked)
    finding = Finding(start, start + len(marked), marked, (suggestion,), 0.9, True)
    assert OwnWords([word]).spares(text, finding) == spared
