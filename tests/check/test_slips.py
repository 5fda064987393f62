import pytest

from kakiwake.check.checked_document import CheckedDocument
from kakiwake.check.slips.rules import misspellings
from kakiwake.lab.evaluate.slips import marks, planted_and_found


@pytest.fixture
def mended(rules):
    def mended(text):
        document = CheckedDocument(text)
        document.check_with(rules.cache, "low")
        for found in reversed(document.finish()):
            assert (found.kind, found.likely) == ("slip", True)
            text = text[: found.start] + found.suggestions[0] + text[found.end :]
        return text

    return mended


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("推移をを示す。", "推移を示す。"),
        ("知る由もなく、俺はは歩いた。", "知る由もなく、俺は歩いた。"),
        ("結果か\u3099か\u3099出た。", "結果が出た。"),
        ("資料をが配る。", "資料を配る。"),
        ("設定を設定を変える。", "設定を変える。"),
        ("内容を確認確認する。", "内容を確認する。"),
        ("結果についてについて述べる。", "結果について述べる。"),
        ("多く見られれた。", "多く見られた。"),
        ("実行しますす。", "実行します。"),
        ("実行するます。", "実行します。"),
        ("述べたいと思いる。", "述べたいと思う。"),
        ("やりたいと思っっった。", "やりたいと思った。"),
        ("本を読みる。", "本を読む。"),
        ("本を読むます。", "本を読みます。"),
        ("本を調べるました。", "本を調べました。"),
        ("エンジンとトローリバスだ。", "エンジンとトロリーバスだ。"),
        ("広く利用されいる。", "広く利用されている。"),
        ("「はい」と、数値シュミレーションを行う。", "「はい」と、数値シミュレーションを行う。"),
    ],
)
def test_a_slip_is_mended(mended, wrong, right):
    assert mended(wrong) == right


@pytest.mark.parametrize(
    "text",
    [
        "「待て。本をを返せ。シュミレーションだ」",
        "ぼ、ぼくはははっと笑った。すごーーい、やっっったー！",
        "見られれば困る。ますます増える。",
        "紙の上ににじむ。彼ははっきり言う。父ががんばる。",
        "行ったものの、鶏もも肉などなど、一人一人が買う。",
        "シュミレーションではなくシミュレーションと書く。",
        "決してしてはならない。不承不承に従う人が一定割合いる。",
        "和尚からからと笑い、私は独り言ちる。",
        "社会とともに生きる。会議でできた。",
    ],
)
def test_dialogue_stammers_and_true_repeats_are_left_alone(mended, text):
    assert mended(text) == text


def test_no_listed_misspelling_marks_a_right_word(mended):
    for wrong, right in misspellings().items():
        assert mended(f"その{wrong}だ。") == f"その{right}だ。" == mended(f"その{right}だ。")


def test_the_benchmark_counts_marks_and_planted_slips():
    assert [slip.word for _, slip in marks(["本をを読む。「本をを読む」"])] == ["をを"]
    assert planted_and_found(["本を読む。"])["a particle doubled"] == (1, 1)
