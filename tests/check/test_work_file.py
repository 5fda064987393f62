import pytest

from kakiwake.check.work_file import (
    WorkFileError,
    WorkSettings,
    add_preference,
    add_word,
    read_work_file,
)

COMMENTED = """\
# 私の小説
version = 1
exclude = ["old/"]  # 没原稿
words = [
    "幻装",  # 造語
]

[prefer]  # 出版社の指定
"サーバー" = ["サーバ"]  # 長音あり
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "kakiwake.toml"


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_writing_keeps_comments_and_line_ends(path, start, newline):
    path.write_text(start + COMMENTED, "utf-8", newline=newline)
    add_word(path, "魔導士")
    add_word(path, "幻装")
    add_preference(path, "できる", ["出来る", "できる"])
    expected = COMMENTED.replace("造語\n", '造語\n    "魔導士",\n') + '"できる" = ["出来る"]\n'
    assert path.read_bytes().decode() == start + expected.replace("\n", newline)


def test_a_new_file_has_a_version_and_words_added_later_stay_out_of_the_table(path):
    add_preference(path, "子ども", ["子供"])
    add_word(path, 'a"b')
    assert path.read_text("utf-8").startswith("version = 1\n")
    assert read_work_file(path) == WorkSettings((), ('a"b',), {"子ども": ("子供",)})


def test_a_new_preference_overrules_an_old_one(path):
    add_preference(path, "申し込み", ["申込み", "申込"])
    add_preference(path, "申込み", ["申し込み"])
    assert read_work_file(path).prefer == {"申込み": ("申し込み", "申込")}


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("# a\nversion = 2", 2, "newer"),
        ("\nversion = true", 2, "version = 1"),
        ('version = 1\n\nword = ["a"]', 3, "word is not a setting"),
        ("version = 1\n\n[perfer]\na = []", 3, "not a setting"),
        ("version = 1\n\n[a.b]\nc = 1", 3, "not a setting"),
        ("version = 1\n\n[[prefer]]\nc = 1", 3, "below"),
        ('version = 1\nwords = "a"', 2, "list"),
        ('words = [\n"a", # b\n3,\n]', 3, "list"),
        ('words = [\n"a",\n""]', 3, "list"),
        ('version = 1\nexclude = [\n"a",\n"!"]', 4, "pattern"),
        ('[prefer]\n"a" = ["b"]\n"c" = "d"', 3, "list"),
        ('\nprefer = {"a" = ["b"], "c" = 1}', 2, "list"),
        ('[prefer]\n"a" = ["b"]\nwords = ["c"]', 3, "above"),
        ('[prefer]\n"a" = ["b"]\n"b" = ["c"]', 2, "two preferences"),
        ('[prefer]\n"a" = ["b"]\n"a" = ["c"]\n\n"d" = []', 3, "TOML"),
        ("words = []\nwords = []\n\n# a\nversion = 1", 2, "TOML"),
        ('[prefer]\n\nサーバー = ["サーバ"]', 3, "quotation marks"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_never_overwritten(path, text, line, cause):
    path.write_text(text, "utf-8")
    with pytest.raises(WorkFileError, match=f"kakiwake.toml:{line}: .*{cause}"):
        add_word(path, "語")
    assert path.read_text("utf-8") == text


def test_another_encoding_is_named(path):
    path.write_text('version = 1\nwords = ["幻装"]', "cp932")
    with pytest.raises(WorkFileError, match=":2: it is not UTF-8"):
        read_work_file(path)
