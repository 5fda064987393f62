import pytest

from kakiwake.align.cache import VectorCache
from kakiwake.dictionary.install.build import build_dictionary

THESAURUS = {
    "体,自然,動物,哺乳類,1.5501": "動物 犬 猫 馬 マウス ねずみ",
    "体,生産物,機械,電気器具・部品,1.4620": "装置 コンピューター キーボード マウス",
    "体,生産物,衣料,上着・コート,1.4230": "上着 セーター カーディガン",
}
SYNSETS = {
    "00000001-n": ("マウス ねずみ", "尾の長い小さな動物"),
    "00000002-n": ("マウス", "コンピューターを操作する装置"),
    "00000003-n": ("カーディガン セーター", "毛糸で編んだ上着"),
    "00000004-n": (
        "カーディガン",
        "ウェールズ原産で、丸い耳と長い尾を持つ、牛を追うのに使われた犬",
    ),
    "00000005-n": ("キーボード", "コンピューターに文字を入力する装置"),
    "00000006-n": ("猫", "ねずみを捕る小さな動物"),
    "00000007-n": ("惑星", "恒星を回る天体"),
}


@pytest.fixture
def cache(language_model, tmp_path):
    return VectorCache(language_model, tmp_path / "cache")


@pytest.fixture
def dictionaries(tmp_path_factory):
    """Installs an invented 分類語彙表 and WordNet."""
    folder = tmp_path_factory.mktemp("sources")
    records = [
        f"000001,00001,A,{category},01,01,{place:02},{word},{word},よみ,みよ\n"
        for category, words in THESAURUS.items()
        for place, word in enumerate(words.split(), 1)
    ]
    rows = [
        f"{synset}\t{row}\n"
        for synset, (words, definition) in SYNSETS.items()
        for row in (*(f"jpn:lemma\t{word}" for word in words.split()), f"jpn:def\t0\t{definition}")
    ]
    (folder / "bunruidb.txt").write_text("".join(records), encoding="cp932")
    (folder / "wn-data-jpn.tab").write_text("".join(rows), encoding="utf-8")
    build_dictionary(folder)
