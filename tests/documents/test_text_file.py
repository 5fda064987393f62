import io
import random
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from kakiwake.documents import formats
from kakiwake.documents.files import (
    ENCODINGS,
    UndecodableError,
    UnencodableError,
    UnreadableError,
    new_document,
    open_document,
    read_document,
    read_stream,
)
from kakiwake.documents.prose import Markup
from kakiwake.errors import KakiwakeError
from kakiwake.messages import in_japanese

FORMS = [
    ("utf-8", "", "UTF-8"),
    ("utf-8", "\ufeff", "UTF-8 (BOM)"),
    ("utf-16-le", "\ufeff", "UTF-16 LE"),
    ("utf-16-be", "\ufeff", "UTF-16 BE"),
    ("cp932", "", "Shift_JIS"),
    ("euc_jp", "", "EUC-JP"),
    ("iso2022_jp", "", "ISO-2022-JP"),
]
DIALOGUE = "＊＊＊＊＊＊\n「え？」\n「……」\n「｜魑魅魍魎《ちみもうりょう》だ――！？」\n"
# 髙 and ≒ as Windows writes them, then in the other codes that cp932 has for them.
DUPLICATES = bytes.fromhex("fbfc 81e0 eee0 8790")


@pytest.mark.parametrize(("codec", "bom", "name"), FORMS)
@pytest.mark.parametrize(
    "text",
    [
        "以外",
        "以外だ。",
        "体重を図った。\n",
        "健康に感心がある。",
        "coding: euc-jp\n以外と簡単だ。",
        DIALOGUE * 20,
    ],
    ids=lambda text: text[:8],
)
def test_the_encoding_is_recognised_even_in_a_few_characters(text, codec, bom, name):
    data = (bom + text).encode(codec)
    document = read_document(data, "a.txt")
    assert (document.text, document.encoding) == (text, name)
    assert document.to_bytes(text) == data
    assert document.to_bytes(text + "続き") == (bom + text + "続き").encode(codec)


@pytest.mark.parametrize(
    ("data", "text", "name"),
    [
        (bytes.fromhex("ada1 fce2 b6b6 f9f5"), "①髙橋﨑", "EUC-JP"),
        (b"\x1b$B-!|b66\x1b(I6E\x1b(B\n", "①髙橋ｶﾅ\n", "ISO-2022-JP"),
        ("𠮟る頰".encode("shift_jis_2004"), "𠮟る頰", "Shift_JIS-2004"),
        ("髙い\\です".encode("cp932"), "髙い\\です", "Shift_JIS"),
        ("「納品！」".encode("euc_jp"), "「納品！」", "EUC-JP"),
    ],
)
def test_the_variants_of_an_encoding_are_read_and_written(data, text, name):
    document = read_document(data, "a.txt")
    assert (document.text, document.encoding) == (text, name)
    assert document.to_bytes("a" + text) == b"a" + data


def test_euc_jis_2004_is_refused_with_advice_that_works():
    data = "子を𠮟る。".encode("euc_jis_2004")
    with pytest.raises(UndecodableError, match="EUC-JIS-2004"):
        read_document(data, "a.txt")
    assert read_document(data, "a.txt", "EUC-JIS-2004").text == "子を𠮟る。"


@settings(max_examples=300, derandomize=True)
@given(
    st.lists(
        st.sampled_from([*"\0\x02a\nあ縺\ufeff", "%PDF-", "{\\rtf", "PK\3\4", "\x1b$B0!", "\x1b(I"])
    ),
    st.sampled_from([name for name in ENCODINGS if name.startswith("UTF")]),
)
def test_whatever_is_saved_opens_again(pieces, encoding):
    text = "".join(pieces)
    assume(not (encoding == "UTF-16 LE" and text.startswith("\0")))
    assert read_document(new_document().to_bytes(text, encoding), "a.txt").text == text


def test_a_nul_opens_in_a_sentence_and_stops_a_save_that_would_look_binary():
    assert read_document("引用\0です。".encode(), "a.txt").text == "引用\0です。"
    for encoding in ("Shift_JIS", "UTF-16 LE"):
        with pytest.raises(UnencodableError, match=r"U\+0000"):
            new_document().to_bytes("\0あ", encoding)


@pytest.mark.parametrize("text", ["", "a", "---\n", "😀😀！？", "……\n", "\x1b[31m赤い字\x07"])
def test_what_is_valid_utf_8_opens_as_that(text):
    document = read_document(text.encode(), "a.txt")
    assert (document.text, document.encoding) == (text, "UTF-8")


@pytest.mark.parametrize(("codec", "bom", "name"), FORMS)
def test_an_edit_keeps_every_other_line_end(codec, bom, name):
    source = bom + "一つ目です\r\n二つ目は以外\n\r三つ目です\r\n四つ目です\n"
    document = read_document(source.encode(codec), "a.txt")
    assert document.text == "一つ目です\n二つ目は以外\n\n三つ目です\n四つ目です\n"
    edited = document.text.replace("以外", "意外").replace("一つ", "題\n一つ")
    expected = source.replace("以外", "意外").replace("一つ", "題\r\n一つ")
    assert document.to_bytes(edited) == expected.encode(codec)
    assert document.to_bytes(edited, "UTF-8") == expected.removeprefix(bom).encode()


def test_scattered_edits_keep_the_duplicate_codes_of_a_whole_manuscript():
    generator = random.Random(1)
    lines = [
        f"第{number}段。問題は".encode("cp932")
        + DUPLICATES
        + generator.choice(["以外", *["案外"] * 9]).encode("cp932")
        + "と簡単だったと、彼は～笑った。".encode("cp932")
        + generator.choice([b"\r\n", b"\n"])
        for number in range(10_000)
    ]
    data = b"".join(lines)
    document = read_document(data, "a.txt")
    expected = data.replace("以外".encode("cp932"), "思いの外".encode("cp932"))
    assert document.to_bytes(document.text.replace("以外", "思いの外")) == expected


@given(
    st.lists(st.sampled_from([b"\r", b"\n", b"\r\n", b"a", b"\x82\xa0", b"\xfb\xfc", b"\xee\xe0"])),
    st.lists(st.tuples(st.integers(0, 20), st.integers(0, 3), st.text("a\n髙あ", max_size=3))),
)
def test_any_edit_reads_back(pieces, edits):
    document = read_document(b"".join(pieces), "a.txt", "cp932")
    text = document.text
    for start, length, replacement in edits:
        text = text[:start] + replacement + text[start + length :]
    assert read_document(document.to_bytes(text), "a.txt", "cp932").text == text


@pytest.mark.parametrize(
    ("encoding", "wave"), [("Shift_JIS", b"\x81\x60"), ("EUC-JP", b"\xa1\xc1")]
)
def test_both_wave_dashes_are_the_one_jis_character(encoding, wave):
    assert new_document().to_bytes("\u301c\uff5e", encoding) == wave * 2


@pytest.mark.parametrize("encoding", ["Shift_JIS", "EUC-JP"])
@pytest.mark.parametrize("character", ["¥", "‾", "𠮟", "😀", "\xa0", "\ud800"], ids=ascii)
def test_a_character_the_encoding_cannot_hold_is_named(encoding, character):
    with pytest.raises(UnencodableError, match="line 2") as caught:
        new_document().to_bytes(f"一\n二{character}", encoding)
    assert (caught.value.character, caught.value.offset) == (character, 3)


@pytest.mark.parametrize("encoding", [*ENCODINGS, "sjis", "utf-16", "utf_8_sig", "utf-32"])
def test_a_file_can_be_saved_and_reopened_in_a_named_encoding(encoding):
    data = new_document().to_bytes("以外\nと簡単", encoding)
    document = read_document(data, "a.txt", encoding)
    assert document.text == "以外\nと簡単"
    assert document.to_bytes(document.text, document.encoding) == data


@pytest.mark.parametrize("encoding", ["klingon", "hex", "a\0"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(KakiwakeError, match="Unknown encoding"):
        read_document(b"a", "a.txt", encoding)


SENTENCES = "問題は以外と簡単だった。\n健康に感心がある。\n"


@pytest.mark.parametrize(
    "data",
    [
        SENTENCES.encode()[:-2],
        SENTENCES.encode()[:4] + SENTENCES.encode()[5:],
        SENTENCES.encode() + SENTENCES.encode("cp932"),
        SENTENCES.encode("cp932")[:-2],
        SENTENCES.encode("utf-16")[:-1],
        SENTENCES.encode("utf-16-le"),
        "ました。".encode("utf-16-le"),
        "english".encode("utf-16-le"),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        random.Random(1).randbytes(5000),
    ],
    ids=range(10),
)
def test_damaged_and_binary_files_are_refused(data):
    with pytest.raises(UndecodableError, match="binary or damaged") as caught:
        read_document(data, "a.txt")
    assert "壊れた" in in_japanese(caught.value)


def test_a_named_encoding_shows_where_the_damage_is():
    with pytest.raises(UndecodableError, match="line 2 is not valid UTF-8"):
        read_document(SENTENCES.encode()[:-2], "a.txt", "utf-8")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{\\rtf1\\ansi \\'88\\'c8}", "RTF"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + "WordDocument".encode("utf-16-le"), r"\.doc or"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + "EncryptedPackage".encode("utf-16-le"), "password"),
    ],
)
def test_other_kinds_of_file_are_named(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_document(data, "report.docx")


def test_an_oversized_stream_is_not_read_to_its_end(monkeypatch):
    monkeypatch.setattr(formats, "FORMATS", [replace(formats.TEXT, limit=10)])
    stream = io.BytesIO(b"a" * 100)
    with pytest.raises(UnreadableError, match="too large"):
        read_stream(stream, "a.txt")
    assert stream.tell() == 11


def test_opening_by_path(tmp_path):
    path = tmp_path / "メモ.MD"
    with pytest.raises(KakiwakeError, match="Cannot read") as caught:
        open_document(path)
    assert "見つかりません" in in_japanese(caught.value)
    path.write_bytes(b"# a")
    assert open_document(path).markup is Markup.MARKDOWN
