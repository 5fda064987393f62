import json
import re
from itertools import permutations

import pytest

from kakiwake.check.homophones.screen import OPEN_GATES, Screen
from kakiwake.check.homophones.spellings import list_rows
from kakiwake.check.homophones.tables import GUIDE_PAIRS, SLIPS, TABLES
from kakiwake.dictionary.guide import load_guide
from kakiwake.lab.train.guide_tables import guide_pairs
from kakiwake.language.words import split_words


@pytest.fixture(scope="module")
def screen():
    return Screen(TABLES, detector=None)


@pytest.fixture(scope="module")
def rewrites(screen):
    candidates = screen.sources.candidates

    def rewrite(text):
        words = split_words(text)
        every = range(len(words))
        return {
            text[: site.start] + rival + text[site.end :]
            for site in candidates.sites(text, words, every, every)
            for rival in site.rivals.surfaces
        }

    return rewrite


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("体重を図った", "体重を量った"),
        ("役を勤めれば", "役を務めれば"),
        ("暑かった茶", "熱かった茶"),
        ("始めて会う", "初めて会う"),
        ("仕事を初めている", "仕事を始めている"),
        ("述べ百人", "延べ百人"),
        ("専問の本", "専門の本"),
        ("後術する", "後述する"),
        ("船に塔載する", "船に搭載する"),
        ("県の西武にある", "県の西部にある"),
        ("二本の線が直行する", "二本の線が直交する"),
        ("関数の地域", "関数の値域"),
        ("名を読んだ", "名を呼んだ"),
        # Their kanji are variants in some other word.
        ("額を手で抑えた", "額を手で押さえた"),
        ("女の感が働く", "女の勘が働く"),
        ("年が開ける", "年が明ける"),
        ("調査に元づいて", "調査に基づいて"),
        ("使者を使わした", "使者を遣わした"),
        ("現実に則する", "現実に即する"),
        # They fit only some of the other word's senses.
        ("壁にポスターを張る", "壁にポスターを貼る"),
        ("川を亘る", "川を渡る"),
        ("線を惹く", "線を引く"),
        # One holds the other's kanji.
        ("風で寝込む", "風邪で寝込む"),
        # UniDic lacks the reading.
        ("日記を描いた", "日記を書いた"),
        ("似顔絵を書く", "似顔絵を描く"),
        # UniDic lists the misspelling under the right word.
        ("還歴を迎える", "還暦を迎える"),
        ("概当する人", "該当する人"),
        ("気嫌が悪い", "機嫌が悪い"),
        # The boundary moves.
        ("は快適な変更", "破壊的な変更"),
        ("本を解体", "本を買いたい"),
        ("明日は雨だ老", "明日は雨だろう"),
        ("さっき帰宅島下", "さっき帰宅しました"),
        # With its neighbour, it spells a rare word that is read otherwise.
        ("3行文の余白", "3行分の余白"),
        ("薬を合性する", "薬を合成する"),
        ("芽が出初めの頃", "芽が出始めの頃"),
    ],
)
def test_the_right_word_is_proposed(rewrites, wrong, right):
    assert right in rewrites(wrong)


@pytest.mark.parametrize(
    ("written", "other"),
    [
        ("そう云う", "そう言う"),
        ("子どもの本", "子供の本"),
        ("車をけん引する", "車を牽引する"),
        ("法を順守する", "法を遵守する"),
        ("奇蹟だ", "奇跡だ"),
        ("曲を聞く", "曲を聴く"),
        ("資料を元にする", "資料を基にする"),
        ("壁に張り付く", "壁に貼り付く"),
        ("倖せな人", "幸せな人"),
        ("「以外」と書く", "「意外」と書く"),
        ("権原（けんげん）がある", "権限（けんげん）がある"),
        ("佐藤さんだ", "砂糖さんだ"),
    ],
)
def test_variants_names_and_quoted_words_are_left_alone(rewrites, written, other):
    assert other not in rewrites(written)


def test_a_word_is_not_read_with_both_halves_in_a_rare_way(rewrites):
    assert "少女に会う" not in rewrites("聖女に会う")


@pytest.mark.parametrize(
    ("written", "other", "is_doubted"),
    [
        ("無気味な音", "不気味な音", False),
        ("一所懸命に働く", "一生懸命に働く", False),
        ("魔導士の杖", "魔導師の杖", False),
        ("立ち後れた国", "立ち遅れた国", False),
        ("薬剤士の資格", "薬剤師の資格", True),
    ],
)
def test_a_variant_that_the_tagger_cuts_in_two_is_left_alone(screen, written, other, is_doubted):
    doubts = screen.rivals(written, None, OPEN_GATES)
    assert (other in {doubt.corrected for doubt in doubts}) == is_doubted


def test_no_listed_slip_is_accepted_as_a_variant(screen):
    is_variant = screen.sources.spellings.is_variant
    assert [row for row in list_rows(SLIPS) if is_variant(*row[1:], same_lemma=False)] == []


def test_the_tables_know_the_guide_as_it_stands():
    assert json.loads((TABLES / GUIDE_PAIRS).read_bytes()) == guide_pairs()


def test_every_ijidokun_group_is_in_the_guide(shared):
    listing = (shared / "eval" / "ijidokun-groups.txt").read_text(encoding="utf-8")
    groups = re.findall(r"[０-９]{3} ([^（]+)（([^）]+)）", listing)
    known = {(word.reading, word.spelling[0]) for group in load_guide() for word in group.words}
    assert len(groups) == 133
    for readings, kanji in groups:
        stems = {reading.removesuffix("だ") for reading in readings.split("・")} | {
            *readings.split("・")
        }
        for one in kanji.split("・"):
            assert any((stem, one) in known for stem in stems), (readings, one)


def test_nearly_every_contrast_of_the_guide_is_proposed(rewrites):
    proposed = [
        example.text in rewrites(example.text.replace(word.spelling, other.spelling, 1))
        for group in load_guide()[::5]
        for word, other in permutations(group.words, 2)
        for example in word.senses[0].examples
        if example.word == word.spelling and word.spelling not in other.covers
    ]
    assert sum(proposed) / len(proposed) > 0.9
