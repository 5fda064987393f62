"""Clean sentences dressed at random in each markup give the findings of the plain text."""

import random
import re

import pytest

from kakiwake.documents.prose import Markup, notices, passages, stretches
from kakiwake.language.composing import compose
from kakiwake.language.sentences import split_sentences

SENTENCES = [
    "先月から続いていた難しい問題は、以外と簡単に解けた。",
    "祖母は若いころから、政治や経済に感心がある。",
    "旅行から帰った翌朝に、恐る恐る体重を図った。",
    "野党は国会で、大臣の責任を厳しく追求した。",
    "町の図書館は先月から、改修の工事に入っている。",
]
RIGHT = {"以外": "意外", "感心": "関心", "図っ": "量っ", "追求": "追及"}
RUBY = ["｜%s《よみ》", "{%s|よみ}", "[[rb:%s > よみ]]"]
# For each markup: what may surround a few characters, and a whole paragraph.
DRESSES = {
    "plain": (RUBY, ["%s"]),
    "paragraphs": (RUBY, ["%s"]),
    "markdown": (
        [*RUBY, "**%s**", "[%s](u)", "<b>%s</b>", "<ruby>%s<rt>よみ</rt></ruby>", "%s[^1]", "%s\n"],
        ["%s", "> %s", "- %s", "<div>\n%s\n</div>", ":::note\n%s\n:::", "```\n以外と\n```\n%s"],
    ),
    "latex": (
        ["\\textbf{%s}", "{\\em %s}", "\\ruby{%s}{よみ}", "\\mine{%s}\\cite{a}", "%s%% 以外と\n"],
        ["%s", "\\section{%s}", "\\begin{itemize}\n\\item %s\n\\end{itemize}", "\\footnote{%s}"],
    ),
    "html": (
        ["<em>%s</em>", "<ruby>%s<rt>よみ</ruby>", "%s<!-- 以外と -->", "%s\n  "],
        ["<p>%s</p>", "<li>%s", "<h1>%s</h1><script>'以外と'</script>"],
    ),
    "typst": (
        ["*%s*", "#emph[%s]", "#text(red)[%s]", "#ruby[よみ][%s]", "%s/* 以外と */", "%s\n"],
        ["%s", "- %s", "#figure(caption: [%s])", "#footnote[%s]"],
    ),
    "review": (
        ["@<b>{%s}", "@<ruby>{%s,よみ}", "@<em>$%s$", "%s@<fn>{a}", "%s\n"],
        ["%s", " * %s", "//note{\n%s\n//}", "#@# 以外と\n%s"],
    ),
}


def dressed(generator, markup, sentences):
    """A template in which "\\0" stands for each character of the sentences."""
    inline, blocks = DRESSES[markup]
    paragraphs = []
    for sentence in sentences:
        parts = []
        for word in re.findall(r"[一-鿿]{1,%d}|." % generator.randint(1, 3), sentence):  # noqa: UP031
            dress = generator.choice(inline) if word > "一" and generator.random() < 0.5 else "%s"
            parts.append(dress % ("\0" * len(word)))
        paragraphs.append(generator.choice(blocks) % "".join(parts))
    return "\n\n".join(paragraphs)


def filled(template, text):
    characters = iter(text)
    return re.sub("\0", lambda _: next(characters), template)


def as_the_checker_reads(text, markup):
    return [
        compose(passage.text[start:end])[0]
        for passage in passages(text, markup)
        for start, end in split_sentences(passage.text)
    ]


def corrected(text, markup):
    corrections = [
        correction
        for passage in passages(text, markup)
        for slip in re.finditer("|".join(RIGHT), passage.text)
        for correction in passage.corrections(*slip.span(), [RIGHT[slip[0]]])
    ]
    for start, end, _, (suggestion,) in sorted(corrections, reverse=True):
        text = text[:start] + suggestion + text[end:]
    return text


def assert_same_findings(template, sentences, markup):
    text = filled(template, clean := "".join(sentences))
    # A finding depends on the sentences alone, so equal sentences give equal findings.
    assert as_the_checker_reads(text, markup) == sentences
    assert notices(stretches(text, markup)) == []
    assert corrected(text, markup) == filled(template, corrected(clean, Markup.PLAIN))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("markup", Markup)
def test_markup(markup, seed):
    generator = random.Random(seed)
    sentences = generator.choices(SENTENCES, k=60)
    assert_same_findings(dressed(generator, markup, sentences), sentences, markup)


@pytest.mark.parametrize("width", range(10, 45, 3))
def test_hard_wrapped_text(width):
    sentences = random.Random(width).choices(SENTENCES, k=100)
    template = "\n".join(re.findall(f".{{1,{width}}}", "\0" * len("".join(sentences))))
    assert_same_findings(template, sentences, Markup.PLAIN)


@pytest.mark.parametrize("share", [0.1, 0.5, 1])
def test_spaced_text(share):
    generator = random.Random(1)
    sentences = generator.choices(SENTENCES, k=30)
    template = "\n".join(
        "".join("\0" + " " * (generator.random() < share) for _ in sentence)
        for sentence in sentences
    )
    assert_same_findings(template, sentences, Markup.PLAIN)


@pytest.mark.parametrize(("comma", "stop"), [("，", "．"), (", ", ". "), (",", "."), ("，", "。")])
def test_other_punctuation(comma, stop):
    text = "".join(SENTENCES).replace("、", comma).replace("。", stop)
    assert as_the_checker_reads(text, Markup.PLAIN) == SENTENCES
