"""The dictionaries that Kakiwake knows, with their credits."""

from kakiwake.dictionary.senses import Source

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
BUILT_IN = {source.key: source for source in (GUIDE, USAGE, WORDNET, WLSP)}
