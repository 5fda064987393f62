import random

import pytest

from kakiwake.documents import pdf_file
from kakiwake.documents.files import UnreadableError, read_document
from kakiwake.documents.inputs import read_inputs
from kakiwake.documents.pdf_layout import Glyph, paragraphs, rows
from kakiwake.errors import KakiwakeError

SENTENCES = [
    "先月から続いていた難しい問題は、以外と簡単に解けた。",
    "祖母は若いころから、政治や経済に感心がある。",
    "町の図書館は先月から、改修の工事に入っている。",
]
# A font that is named and not embedded, as older TeX writes it.
FONT = """<</Type/Font/Subtype/Type0/BaseFont/Ryumin-Light/Encoding/UniJIS-UCS2-H/DescendantFonts
[<</Type/Font/Subtype/CIDFontType0/BaseFont/Ryumin-Light/FontDescriptor<</Flags 4>>
/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>>]>>"""
PICTURE = "q 99 0 0 99 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q"


def shown(text, x=50, y=700, size=10):
    return f"BT /F {size} Tf {x} {y} Td <{text.encode('utf-16-be').hex()}> Tj ET\n"


def pdf(*pages):
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for content in pages:
        objects += (
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F {FONT}>>>>>>",
            f"<</Length {len(content)}>>stream\n{content}\nendstream",
        )
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def test_a_word_that_a_page_break_cuts_is_whole_and_each_half_has_its_page():
    first = shown("見出し", y=740, size=14) + shown(SENTENCES[0][:17]) + shown("-1-", 300, 40)
    first += shown("いがい", 210, 710, 5) + shown("脚注の文である。", y=60, size=8)
    document = read_document(pdf(first, shown("序論", y=760) + shown(SENTENCES[0][17:])), "a")
    assert document.text.split("\n") == ["見出し", SENTENCES[0], "-1-", "脚注の文である。", "序論"]
    assert [document.place(2, column).page for column in (1, 17, 18)] == [1, 1, 2]
    assert (document.editable, document.format.read_only, document.unread) == (False, True, ())
    assert document.to_bytes(document.text) == document.data
    with pytest.raises(KakiwakeError, match="cannot be changed"):
        document.to_bytes("")


@pytest.mark.parametrize("vertical", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_printed_sentences_come_back_whole(seed, vertical):
    generator = random.Random(seed)
    text, width = "".join(generator.choices(SENTENCES, k=40)), generator.randint(20, 45)
    printed = []
    for page, first in enumerate(range(0, len(text), 8 * width), 1):
        glyphs = []
        for index, character in enumerate(text[first : first + 8 * width]):
            across, along = 17 * (index // width), 10 * (index % width)
            x, y = (-across, -along) if vertical else (along, -across)
            glyphs.append(Glyph(character, x, y, 10))
        printed += rows(glyphs, page)
    lines = ["".join(row.text for row in paragraph) for paragraph in paragraphs(printed)]
    assert "".join(lines) == text
    assert all(line.endswith("。") for line in lines)


def test_a_pdf_with_no_text_says_so_and_a_scanned_page_is_named():
    with pytest.raises(UnreadableError, match="no text"):
        read_document(pdf(PICTURE), "a.pdf")
    (notice,) = read_document(pdf(shown(SENTENCES[0]), PICTURE, ""), "a.pdf").unread
    assert notice.endswith("not checked: 2.")


def test_damaged_and_endless_pdfs_are_refused(monkeypatch):
    with pytest.raises(UnreadableError, match="damaged"):
        read_document(b"%PDF-1.7\n", "a.pdf")
    monkeypatch.setattr(pdf_file, "MAX_PAGES", 1)
    with pytest.raises(UnreadableError, match="over 1 pages"):
        read_document(pdf("", ""), "a.pdf")


def test_figures_in_a_folder_are_named_together_and_are_no_failure(tmp_path):
    for name, page in {"a": PICTURE, "b": shown("Time (s)"), "c": shown(SENTENCES[0])}.items():
        (tmp_path / f"{name}.pdf").write_bytes(pdf(page))
    inputs = read_inputs([str(tmp_path)])
    assert ([each.text for each in inputs.documents], inputs.failures) == (SENTENCES[:1], [])
    assert inputs.notices[0].endswith(f"{tmp_path / 'a.pdf'}, {tmp_path / 'b.pdf'}")


def test_a_page_may_mix_directions():
    steps = [(0, -10), (10, 0), (0, 10)]
    glyphs = [
        Glyph(character, 500 * number + index * dx, index * dy, 10)
        for number, (sentence, (dx, dy)) in enumerate(zip(SENTENCES, steps, strict=True))
        for index, character in enumerate(sentence)
    ]
    assert [row.text for row in rows(glyphs, 1)] == SENTENCES
