"""The dictionaries that Kakiwake knows, with their credits."""

from kakiwake.dictionary.senses import Source
from kakiwake.messages import Message

CORE = Source(
    "core",
    "Kakiwake core dictionary",
    "基本語辞典",
    "The Kakiwake project (model-written)",
    "MIT",
)
GUIDE = Source(
    "guide",
    "Kakiwake usage guide",
    "書き分けの手引き",
    "The Kakiwake project (model-written)",
    "MIT",
)
USAGE = Source(
    "usage",
    "Japanese usage dictionary",
    "日本語用例辞書",
    "Copyright (c) 2011, Hiroyuki Komatsu, Shoji Ogura, Tsuyoshi Horo",
    "BSD-2-Clause",
    "https://github.com/hiroyuki-komatsu/japanese-usage-dictionary",
)
JMDICT = Source(
    "jmdict",
    "JMdict",
    "JMdict（和英）",
    "Copyright James William Breen and the Electronic Dictionary Research and Development Group",
    "CC BY-SA 4.0",
    "https://www.edrdg.org/edrdg/licence.html",
)
WORDNET = Source(
    "wordnet",
    "Japanese WordNet",
    "日本語 WordNet",
    "Copyright 2009, 2010 National Institute of Information and Communications Technology (NICT)",
    "Japanese WordNet licence (BSD-like)",
    "https://github.com/omwn/omw-data/tree/main/wns/jpn",
)
WLSP = Source(
    "wlsp",
    "Word List by Semantic Principles",
    "分類語彙表",
    "国立国語研究所(2004)『分類語彙表増補改訂版データベース』(ver.1.0)",
    "CC BY-NC-SA 3.0 (non-commercial)",
    "https://github.com/masayu-a/WLSP",
)
BUILT_IN = {source.key: source for source in (CORE, GUIDE, USAGE, JMDICT, WORDNET, WLSP)}
MODEL_WRITTEN = (CORE, GUIDE)
# Part of the program: they need no set-up, and cannot be removed.
SHIPPED = (*MODEL_WRITTEN, JMDICT)
ABOUT_CATEGORIES = Message(
    "Categories come from 分類語彙表, the national language institute's thesaurus, which groups "
    "Japanese words by meaning."
)
