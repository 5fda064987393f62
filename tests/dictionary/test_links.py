import lzma

import pytest

from kakiwake.dictionary import links
from kakiwake.dictionary.links import Link, WordSense, read_links, shipped_links, write_links
from kakiwake.errors import KakiwakeError

TABLE = {
    WordSense("手", "guide:手:1"): (Link("1.3081", 0.9), Link("1.2000", 0.75)),
    WordSense("手", "guide:手:10"): (),
    WordSense("# 足", "a"): (Link("1.5603", 1.0),),
}


@pytest.mark.parametrize("name", ["table.tsv", "table.tsv.xz"])
def test_a_table_reads_back_as_written(tmp_path, name):
    write_links(tmp_path / name, TABLE, ["a note"])
    assert read_links(tmp_path / name) == TABLE


@pytest.mark.parametrize("piece", [1, 7, 1000])
def test_a_table_saved_on_windows_reads_the_same_in_any_pieces(tmp_path, monkeypatch, piece):
    monkeypatch.setattr(links, "_CHARACTERS_A_PIECE", piece)
    text = "\r\n".join([*links.table_lines(TABLE), "", ""])
    (tmp_path / "table.tsv").write_bytes(text.encode("utf-8-sig"))
    assert read_links(tmp_path / "table.tsv") == TABLE


def test_a_table_cut_short_is_refused(tmp_path):
    write_links(path := tmp_path / "table.tsv.xz", TABLE)
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(KakiwakeError, match="not an alignment table"):
        read_links(path)


def test_only_a_table_with_origins_needs_the_second_version(tmp_path):
    with_origins = {WordSense("手", "a"): (Link("1.3081", 0.9, "score"),), WordSense("手", "b"): ()}
    for version, table in enumerate((TABLE, with_origins), 1):
        write_links(tmp_path / "table.tsv", table)
        assert read_links(tmp_path / "table.tsv") == table
        assert f"version {version}\n" in (tmp_path / "table.tsv").read_text("utf-8")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("word\ttag\tsentence\n", "not an alignment table"),
        ("# kakiwake alignment table, version 3\n", "newer"),
        ("# kakiwake alignment table, version 1\nword\tsense\tcategory\tscore\n手\t1\n", "line 3"),
    ],
)
def test_any_other_file_is_left_alone(tmp_path, content, cause):
    path = tmp_path / "table.tsv"
    path.write_text(content, encoding="utf-8")
    with pytest.raises(KakiwakeError, match=cause):
        write_links(path, TABLE)
    assert path.read_text(encoding="utf-8") == content


def test_the_users_own_build_comes_before_the_shipped_table(home, tmp_path, monkeypatch):
    monkeypatch.setattr(links, "SHIPPED_TABLE", tmp_path / "shipped.tsv")
    write_links(links.SHIPPED_TABLE, TABLE)
    write_links(home / links.TABLE_NAME, {WordSense("足", "a"): ()})
    assert dict(shipped_links()) == {
        "a": (),
        "guide:手:1": (Link("1.3081", 0.9), Link("1.2000", 0.75)),
        "guide:手:10": (),
    }
    assert "guide:手:" not in shipped_links()


def test_a_table_that_the_first_release_built_still_gives_its_links(home):
    rows = "# kakiwake alignment table, version 1\n# model: a\nword\tsense\tcategory\tscore\n"
    rows += "回議\tuser/a:回議:1\t1.3133\t0.81\n"
    (home / links.TABLE_NAME).write_bytes(lzma.compress(rows.encode()))
    assert shipped_links()["user/a:回議:1"] == (Link("1.3133", 0.81),)


def test_the_table_may_be_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(links, "SHIPPED_TABLE", tmp_path / "absent.tsv.xz")
    assert not shipped_links()
