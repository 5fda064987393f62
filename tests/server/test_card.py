from dataclasses import replace

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.senses import Category
from kakiwake.server.card import Card
from kakiwake.server.client import Client

CARD = Card(Client(japanese=True, shows_markdown=True))
MARKUP = st.lists(
    st.sampled_from([*"\\`*_[]()<>!#&;|~-+=.1 \n語", "amp", "---", "<b>", "![a](b)", "    "]),
    max_size=12,
).map("".join)


def rendered(entry):
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(entry.value)
    inline = [child for token in tokens for child in token.children or ()]
    return [each.type for each in (*tokens, *inline)], [each.content for each in inline]


def entry_saying(text):
    entry = Dictionary().lookup("意外")
    sense = replace(entry.senses[0], definition=text, categories=(Category("1.1", (text,)),))
    return replace(entry, lemma=text, reading="よみ", senses=(sense,), homophones=(text,))


@given(MARKUP.filter(str.strip))
@example("1) [a](command:b)")
def test_text_from_a_document_or_a_dictionary_stays_text(text):
    shape, said = rendered(CARD.word(entry_saying(text)))
    assert shape == rendered(CARD.word(entry_saying("語")))[0]
    assert said[1] == " ".join(text.split())


def test_a_card_has_categories_and_credit_and_no_bare_address():
    card = CARD.word(entry_saying("https://a.example www.a.example a@a.example")).value
    assert "分類: " in card
    assert "（言語モデルが執筆） · 分類語彙表" in card
    assert r"https\://a.example www\.a.example a\@a.example" in card
