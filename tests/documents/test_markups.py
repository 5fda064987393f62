"""What each markup gives as prose, and what it names as unchecked."""

import pytest

from kakiwake.documents.prose import NO_JAPANESE, Markup, notices, passages, stretches

SLIP = "健康に感心がある。"


def prose(text, markup):
    return [p.text for p in passages(text, Markup(markup)) if not p.text.isascii()]


def unchecked(text, markup):
    found = notices(stretches(text, Markup(markup)))
    return [(text.count("\n", 0, each.start) + 1, each.cause) for each in found]


LATEX = [
    (r"駅は\textbf{以\emph{外}}に{\bf 小}さい．", ["駅は以外に小さい．"]),
    (r"\ruby[g]{以外}{いがい}と\textcolor{red}{簡単}だ", ["以外と簡単だ"]),
    (r"図~\ref{fig:図}と研究~\cite[p.~3]{a,b}は$x_{1}$と\(y\)だ", ["図Xと研究はXとXだ"]),
    ("結果を納\n  め% 注は以外だ\n% 行の注\nた．\n\n次だ", ["結果を納めた．", "次だ"]),
    (r"水準5\%で A\&B だ", ["水準5%で A&B だ"]),
    ("\\section*[短い題]{長い題}\\label{a}\n本文", ["短い題", "長い題", "本文"]),
    (r"前\footnote{注の\emph{文}．}と後．", ["前と後．", "注の文．"]),
    ("\\begin{itemize}\n\\item 甲\n\\item[乙] 丙\n\\end{itemize}", ["甲", "乙", "丙"]),
    (
        "\\begin{table}[tb]\\centering\\caption{題}\\begin{tabular}{|l|p{3cm}|}\\hline\n"
        "保 & 証 \\\\[2mm] \\multicolumn{2}{c}{計}\\\\\n\\end{tabular}\\end{table}",
        ["題", "保", "証", "計"],
    ),
    (r"\verb|以外%{|と\lstinline{以外}と\url{a%20以外}だ", ["XとXとXだ"]),
    ("\\begin{lstlisting}[caption=題,label=a]\n$ { 以外\n\n%\\end{lstlisting}後", ["題", "後"]),
    ("前\\iffalse 消\\ifx a 消\\fi\n\n消 \\else 後\\fi\n\\if0\n消\n\\fi", ["前後"]),
    ("\\begin{comment}\n消す文です\n\\end{comment}\n後", ["後"]),
    (
        "式\n\\begin{align*}\nx \\text{のとき} % 消\n\\end{align*}\nと\\[y\\]だ",
        ["式XとXだ", "のとき"],
    ),
    (r"\my{以外}と\method{}や\LaTeX は\hl[a]{red}{簡単}{別}だ", ["以外とXやXは簡単だ", "別"]),
    ("\\jtitle{題}\n\\jauthor{名} % 注\n\\maketitle\n\\my{本}\n文", ["題", "名", "本文"]),
    (r"\begin{theorem}[名前]本文\end{theorem}", ["名前", "本文"]),
    (
        "\\documentclass[a4paper,\n 11pt]{jlreq}\n\\setmainjfont{游明朝}\n"
        "\\newcommand{\\x}[1]{図#1}\n\\title{題}\\author{甲 \\and 乙}\n\\begin{document}\n本文",
        ["図#1", "題", "甲", "乙", "本文"],
    ),
    ("値$x は高い．$y$ だ．", ["値x は高い．X だ．"]),
    (
        "\\textbf{開いたまま\n\n}次\\label{も開く\n\n\\footnote{注\n\n後",
        ["開いたまま", "次も開く", "注", "後"],
    ),
    ("\\begin{equation}\nx\n\n本文だ．", ["本文だ．"]),
    ("あ{" * 3000, ["あ" * 3000]),
]
HTML = [
    ("<title>題</title><p>以<b>外</b>と\n  簡単<p>次<br>行", ["題", "以外と簡単", "次", "行"]),
    ("<ruby>以<rp>(<rt>い<rp>)</rp>外<rt>がい</ruby>だ", ["以外だ"]),
    ("<td>保</td><td>証</td>", ["保", "証"]),
    ("甲&amp;乙&#x4E19;&nosuch;と1 < 2&", ["甲&乙丙&nosuch;と1 < 2&"]),
    ('前<img src="絵.png" alt="説明">後', ["前後", "説明"]),
    ("<script>a<b;'以外'</script><style>/*以外*/</style><!-- 以\n\n外 -->本文", ["本文"]),
    (f"<pre><code>{SLIP}</code></pre><pre>a # {SLIP}</pre><code>以外</code>だ", ["Xだ"]),
    ("<!DOCTYPE html><![何か]><?xml 以外?>本文", ["本文"]),
]
TYPST = [
    ("= 見出し <a>\n*以*_外_と\n簡単だ。\n- 甲\n+ 乙", ["見出し", "以外と簡単だ。", "甲", "乙"]),
    ('#strong[以]#text(red, font: "明朝")[外]と#emph("簡単")だ', ["以外と簡単だ"]),
    (
        "前#footnote[注の*文*]と@fig:aと$x$と`以外`#cite(<a>)と#nameだ",
        ["前とXとXとXとXだ", "注の文"],
    ),
    ('#ruby[いがい][以外]と#ruby("簡単", "かんたん")だ', ["以外と簡単だ"]),
    ("前 // 消\n/* 消 /* 消 */\n\n消 */https://a.b/c を見る", ["前X を見る"]),
    ("```py\n以外\n\n以外\n```\n本文", ["本文"]),
    ('#show: a.with(\n  title: "題",\n\n  abstract: [概要],\n)\n本文', ["題", "概要", "本文"]),
    ('#figure(table([保], [証], image("絵.png")), caption: [題])', ["保", "証", "題"]),
    ("#set text(\n本文だ。$x は\n\n#strong[次", ["本文だ。x は", "次"]),
    ("#box[#set text(red)]本文\\#1", ["本文#1"]),
]
REVIEW = [
    (
        "=={a} 見出し\n本文の\n続き\n#@# 消\nだ\n * 甲\n 1. 乙",
        ["見出し", "本文の続きだ", "甲", "乙"],
    ),
    ("@<ruby>{以外,いがい}と@<b>$簡単$@<fn>{a}な@<code>{a\\}以外}", ["以外と簡単なX"]),
    ("@<href>{https://a,頁}と@<kw>{語,補足}と@<b>{入れ@<i>{子}}だ", ["頁と語と入れ子だ", "補足"]),
    ("//list[a][題]{\n以外\n\n以外\n//}\n//footnote[b][注の@<b>{文}]", ["題", "注の文"]),
    ("//table[a][題]{\n保\t証\n-----\n甲\t乙\n丙\n//}\n後の\n文", ["題", *"保証甲乙丙", "後の文"]),
    ("//note[題]{\n中の\n文\n//}\n開いた@<b>{まま", ["題", "中の文", "開いたまま"]),
]
MARKDOWN = [
    ('!!! note "題"\n\n    甲\n\n    - 乙\n\n=== "丙"\n    丁\n\n戊', [*"題甲乙丙丁戊"]),
    (":::message\n甲\n:::\n:::details 題\n乙\n:::", [*"甲題乙"]),
    ("```{note} 題\n甲\n```\n乙\n```{r}\nx # 丙\n```", [*"題甲乙"]),
    ('<A>\n  <B title="題" n={1}>\n    甲\n\n    乙\n  </B>\n</A>\n<Note>丙</Note>', [*"題甲乙丙"]),
    ("<details><summary>保</summary>\n証\n</details>", ["保", "証"]),
    ("<table><tr><td>保</td><td>証<pre>a</pre></td></tr></table>", ["保", "証X"]),
    ("<!-- 消\n\n消 -->甲\n\n{/* 消 */}\n<script>\n消\n\n消\n</script>", ["甲"]),
    ("甲[^1]\n\n[^1]: 乙\n\n    丙\n[^2]: 丁", [*"甲乙丙丁"]),
    (f"[田中]: {SLIP}\n\n[名]: /以外 '{SLIP}'", [f"[田中]: {SLIP}"]),
    (
        f"---\ntitle: '入門'\ntags: [学習]\nlead: {SLIP} # 消\n# {SLIP}\n---\n甲",
        ["入門", SLIP, "甲"],
    ),
    (f"---\n日時: 4月\n\n{SLIP}\n\n---", ["日時: 4月", SLIP]),
    (
        '値$x_1$は{{< ref "a" >}}5$と$6だ\n{% highlight c %}\n消\n{% endhighlight %}',
        ["値Xは5$と$6だ"],
    ),
    ("".join(f"{'  ' * depth}- あ\n" for depth in range(60)), ["あ"] * 60),
]
PLAIN = [
    ("{以外|いがい}と{簡単|かん|たん}な[[rb:駅舎 > えきしゃ]][newpage]", ["以外と簡単な駅舎"]),
    ("健 康 に 感 心 が あ る 。", [SLIP]),
    ("健康に 感 心がある。第一章 概要", [f"{SLIP}第一章 概要"]),
    ("彼は「行こう」\nと言った。", ["彼は「行こう」と言った。"]),
    ("{甲|乙を含む}", ["{甲|乙を含む}"]),
    ("山 川 海 空", ["山 川 海 空"]),
    (
        "期限までに必ず市の税金を納\nめてください。\n次の文。",
        ["期限までに必ず市の税金を納めてください。", "次の文。"],
    ),
    (
        "> 先日の件について、\n> 連絡します。\n返事です。",
        ["> 先日の件について、連絡します。", "返事です。"],
    ),
    (
        "・会議の前に全員の出欠を必ず確\n　認する。\n・資料を配る",
        ["・会議の前に全員の出欠を必ず確認する。", "・資料を配る"],
    ),
]
KEPT_APART = [
    "「行こう」\n　と彼は言った。",
    "はじめに\n本稿は短い。",
    "会議の出欠を全員に確認\n配る資料を多めに印刷する\n会場の鍵を受付で借用\n以上を前日までに行う。",
    "遠い山には雪が降り積もる\n近くの川には花びらが散る\n私はひとり駅で汽車を待つ",
    "・会議の前に全員の出欠を確かめておく\n・資料は人数より多めに印刷しておく。",
    "第一章　旅立ちの朝に起きたこと\n　その朝は雨だった。",
    "少子化の原因と対策\n本稿では少子化の原因を三つに分けて、それぞれの対策を論じる。",
    "「もう行かなければならないんだ」\n「そうか、では気をつけて行け」",
]
CASES = {
    "latex": LATEX,
    "html": HTML,
    "typst": TYPST,
    "review": REVIEW,
    "markdown": MARKDOWN,
    "plain": [*PLAIN, *((text, text.split("\n")) for text in KEPT_APART)],
}


@pytest.mark.parametrize(
    ("markup", "source", "expected"),
    [
        pytest.param(markup, *case, id=f"{markup}-{number}")
        for markup, cases in CASES.items()
        for number, case in enumerate(cases)
    ],
)
def test_prose(markup, source, expected):
    for line_end in ("\n", "\r\n", "\r"):
        assert prose(source.replace("\n", line_end), markup) == expected
    assert unchecked(source, markup) == []


@pytest.mark.parametrize(
    ("markup", "source", "cause"),
    [
        ("markdown", "```js\nx\n\nSLIP", "``` is not closed"),
        ("markdown", "```js\nx\n```\u3000\n\nSLIP\n\n```js\ny\n```", "``` is not closed"),
        ("markdown", "<!-- あとで\n\nSLIP", "<!-- is not closed"),
        ("markdown", "    SLIP", "set as code"),
        ("markdown", "<pre>\nSLIP\n</pre>", "set as code"),
        ("latex", "\\begin{verbatim}\nx\n\nSLIP", "\\begin{verbatim} is not closed"),
        ("latex", "\\iffalse\n\nSLIP", "\\iffalse is not closed"),
        ("latex", "\\end{document}\nSLIP", "after \\end{document}"),
        ("latex", "% kakiwake: off\n\nSLIP", "switched off"),
        ("html", "<!-- あとで\n<p>SLIP", "<!-- is not closed"),
        ("html", "<script>\n<p>SLIP", "<script> is not closed"),
        ("html", "<code>a SLIP<p>", "<code> is not closed"),
        ("html", "<b SLIP</b>", "is not closed"),
        ("html", "a<b SLIP c>d", "is not closed"),
        ("html", '<a href="x>SLIP</a>', "is not closed"),
        ("typst", "/* あとで\n\nSLIP", "/* is not closed"),
        ("typst", "```\nSLIP", "``` is not closed"),
        ("review", "//emlist{\nx\nSLIP\n//cmd{\ny\n//}", "//emlist is not closed"),
        ("plain", "\x1b$B7r9/\x1b(B\n\x1b$B7r9/\x1b(B", "garbled"),
        ("plain", "縺薙ｓ縺ｫ縺｡縺ｯ縺ゅ", "garbled"),
    ],
)
def test_prose_that_is_not_checked_is_named_with_its_line(markup, source, cause):
    text = "最初の文だ。\n\n" + source.replace("SLIP", SLIP)
    ((line, said),) = unchecked(text, markup)
    assert cause in said
    assert line == 3
    assert prose(text, markup)[0] == "最初の文だ。"
    assert not any("感心" in passage for passage in prose(text, markup))


def test_prose_that_a_parser_drops_is_named():
    ((line, cause),) = unchecked(f"|甲|乙|\n|-|-|\n|`a|b`|{SLIP}|", "markdown")
    assert (line, "not understood" in cause) == (3, True)


@pytest.mark.parametrize("text", ["", "?????????\n", "English only."])
def test_a_text_with_no_japanese_says_so(text):
    assert unchecked(text, "plain") == [(1, NO_JAPANESE)]


@pytest.mark.parametrize(
    ("markup", "comment"),
    [
        ("markdown", "<!-- {} -->"),
        ("markdown", "{{/* {} */}}"),
        ("html", "<!-- {} -->"),
        ("latex", "% {}"),
        ("typst", "// {}"),
        ("review", "#@# {}"),
    ],
)
def test_comments_switch_checking_off_and_on(markup, comment):
    off, on = comment.format("kakiwake: off"), comment.format("kakiwake: on")
    text = f"前だ。\n{off}\n" + f"{SLIP}\n\n" * 500 + f"{on}\n後だ。"
    assert prose(text, markup) == ["前だ。", "後だ。"]
    assert unchecked(text, markup) == []


def test_a_switch_works_within_a_sentence_but_not_in_code():
    text = "甲<!-- kakiwake: off -->感心<!-- kakiwake: on -->乙`<!-- kakiwake: off -->`丙"
    assert prose(text, "markdown") == ["甲X乙X丙"]
