import random
import zipfile
from io import BytesIO

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from kakiwake.documents import word_package
from kakiwake.documents.files import UnreadableError, read_document
from kakiwake.errors import KakiwakeError

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
NAMESPACES = f'xmlns:w="{W}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def zipped(parts):
    output = BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def unzipped(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def links(targets):
    rows = (f'<Relationship Type="x/{kind}" Target="{to}"/>' for kind, to in targets.items())
    return f"<Relationships>{''.join(rows)}</Relationships>"


def package(body, prologue="", **others):
    main = f"{prologue}<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>"
    return zipped(
        {
            "_rels/.rels": links({"officeDocument": "/word/document2.xml"}),
            "word/document2.xml": main,
            "word/_rels/document2.xml.rels": links({kind: f"{kind}.xml" for kind in others}),
            **{f"word/{k}.xml": f"<w:{k} {NAMESPACES}>{xml}</w:{k}>" for k, xml in others.items()},
            "word/media/image1.png": b"\x89PNG",
        }
    )


def r(*texts):
    return "".join(f"<w:r><w:rPr><w:b/></w:rPr><w:t>{text}</w:t></w:r>" for text in texts)


def p(*contents):
    return f"<w:p>{''.join(contents)}</w:p>"


def field(*instruction, result=None):
    def mark(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    code = "".join(
        part if part.startswith("<") else f"<w:r><w:instrText>{part}</w:instrText></w:r>"
        for part in instruction
    )
    return mark("begin") + code + (mark("separate") + r(result) if result else "") + mark("end")


def alternatives(choice, fallback):
    return (
        f"<w:r><mc:AlternateContent><mc:Choice>{choice}</mc:Choice>"
        f"<mc:Fallback>{fallback}</mc:Fallback></mc:AlternateContent></w:r>"
    )


def texts(data):
    root = etree.fromstring(unzipped(data)["word/document2.xml"])
    return [element.text or "" for element in root.iter(f"{{{W}}}t", f"{{{W}}}instrText")]


def corrected(data, old, new):
    document = read_document(data, "a.docx")
    return document.to_bytes(document.text.replace(old, new))


BOX = f"<w:txbxContent>{p(r('箱の以外'))}</w:txbxContent>"
RUBY = f"<w:r><w:ruby><w:rt>{r('い')}</w:rt><w:rubyBase>{r('以')}</w:rubyBase></w:ruby></w:r>"
TAB_AND_BREAK = "<w:r><w:tab/><w:t>以外</w:t><w:br/></w:r>"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (p(r("は以", "外と")) + p() + p(r("次")), "は以外と\n\n次"),
        (
            f"<w:tbl><w:tr><w:tc>{p(r('甲'))}</w:tc><w:tc>{p(r('以外'))}</w:tc></w:tr></w:tbl>",
            "甲\n以外",
        ),
        (p(r("以"), f"<w:hyperlink>{r('外')}</w:hyperlink>"), "以外"),
        (f"<w:sdt><w:sdtContent>{p(r('以外'))}</w:sdtContent></w:sdt>", "以外"),
        (
            p(
                f"<w:ins>{r('以')}</w:ins><w:del><w:r><w:delText>案</w:delText></w:r></w:del>",
                r("外"),
            ),
            "以外",
        ),
        (p(f"<w:moveFrom>{r('旧')}</w:moveFrom><w:moveTo>{r('以外')}</w:moveTo>"), "以外"),
        (p(field("REF a", result="以外"), r("だ")), "以外だ"),
        (p(field("IF ", field("PAGE", result="1"), result="以外")), "以外"),
        (p(RUBY, r("外")), "以外"),
        (p(field("EQ \\* jc2 \\o\\ad(\\s\\up 9(", "いがい", "),以", "外)"), r("だ")), "以外だ"),
        (p(r("前"), alternatives(BOX, BOX), r("後")), "前後\n箱の以外"),
        (p(r("以外"), alternatives("<w:sym/>", "<w:t>😀</w:t>")), "以外😀"),
        (p("<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>", TAB_AND_BREAK), "\t以外\u2028"),
        (p("<!-- note -->", r("以外\nだ")), "以外 だ"),
    ],
    ids=range(14),
)
def test_text_is_read_once_and_corrected_wherever_it_stands(body, expected):
    data = package(body)
    document = read_document(data, "a.docx")
    assert (document.text, document.editable) == (expected, False)
    assert document.to_bytes(expected) == data
    saved = corrected(data, "以外", "意概")
    assert read_document(saved, "a.docx").text == expected.replace("以外", "意概")
    assert [text.replace("\n", " ") for text in texts(saved)] == [
        text.translate(str.maketrans("以外\n", "意概 ")) for text in texts(data)
    ]


def test_notes_and_margins_follow_the_body_and_only_the_corrected_part_changes():
    notes = f"<w:footnote>{p('<w:r><w:separator/></w:r>')}</w:footnote>{p(r('脚注の以外'))}"
    data = package(
        p(r("本文")), footer=p(r("下")), header=p(r("上")), endnotes=p(r("文末")), footnotes=notes
    )
    assert read_document(data, "a.docx").text == "本文\n脚注の以外\n文末\n上\n下"
    before, after = unzipped(data), unzipped(corrected(data, "以外", "意外"))
    assert list(before) == list(after)
    assert [name for name in before if before[name] != after[name]] == ["word/footnotes.xml"]
    assert after["word/footnotes.xml"].endswith(
        before["word/footnotes.xml"].replace("以".encode(), "意".encode())
    )


def test_a_real_document_keeps_its_formatting():
    original, output = docx.Document(), BytesIO()
    paragraph = original.add_paragraph("損害を保", style="Quote")
    paragraph.add_run("証する").bold = True
    original.add_table(1, 1).cell(0, 0).text = "保証金"
    original.sections[0].header.paragraphs[0].text = "保証について"
    original.save(output)
    saved = docx.Document(BytesIO(corrected(output.getvalue(), "保証", "補償")))
    runs = [(run.text, run.bold) for run in saved.paragraphs[0].runs]
    assert runs == [("損害を補", None), ("償する", True)]
    assert saved.paragraphs[0].style.name == "Quote"
    assert saved.tables[0].cell(0, 0).text == "補償金"
    assert saved.sections[0].header.paragraphs[0].text == "補償について"


@given(st.lists(st.text("以外𠮟 ", min_size=1, max_size=4), min_size=1), st.text("以意外 &<"))
def test_any_correction_reads_back_and_keeps_the_runs(runs, new_text):
    saved = read_document(package(p(r(*runs))), "a.docx").to_bytes(new_text)
    assert "".join(texts(saved)) == new_text
    assert len(texts(saved)) == len(runs)


def test_text_inserted_after_a_tab_joins_the_next_run_with_its_space_kept():
    saved = corrected(package(p(TAB_AND_BREAK)), "以外", " 以外")
    assert '<w:t xml:space="preserve"> 以外<' in unzipped(saved)["word/document2.xml"].decode()


@pytest.mark.parametrize(("new", "cause"), [("\n", "Paragraphs cannot"), ("\x01", r"U\+0001")])
def test_what_word_cannot_take_is_refused(new, cause):
    with pytest.raises(KakiwakeError, match=cause):
        corrected(package(p(TAB_AND_BREAK) + p()), "以", new)


@given(st.lists(st.text("以外あ \t\u2028", max_size=8), min_size=4, max_size=4))
def test_any_typing_within_paragraphs_reads_back(lines):
    link = f"<w:hyperlink>{r('以外')}</w:hyperlink>"
    data = package(p(TAB_AND_BREAK, r("あ")) + p() + p(link) + p(RUBY, field("REF a", result="外")))
    saved = read_document(data, "a.docx").to_bytes("\n".join(lines))
    assert read_document(saved, "a.docx").text == "\n".join(lines)


def test_typing_beside_a_link_or_a_page_break_leaves_it_as_it_is():
    link, page = "<w:hyperlink><w:r><w:t>以外</w:t></w:r></w:hyperlink>", '<w:br w:type="page"/>'
    document = read_document(package(p(link) + p(f"<w:r>{page}{page}</w:r>")), "a.docx")
    saved = unzipped(document.to_bytes("前以外後\n\u2028中\u2028"))["word/document2.xml"].decode()
    assert (link in saved, saved.count(page)) == (True, 2)


def test_each_line_has_its_look_and_a_place_to_seek_it():
    def styled(style, text):
        return p(f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>', r(text))

    styles = (
        '<w:style w:styleId="1"><w:name w:val="heading 2"/></w:style>'
        '<w:style w:styleId="a"><w:name w:val="節"/><w:basedOn w:val="1"/></w:style>'
        '<w:style w:styleId="b"><w:name w:val="Quote"/></w:style>'
    )
    reference = '<w:r><w:footnoteReference w:id="7"/></w:r>'
    table = f"<w:tbl><w:tr><w:tc>{p(r('甲'))}</w:tc><w:tc>{p(r('乙'))}</w:tc></w:tr></w:tbl>"
    body = p(r("序"), reference, r("文")) + styled("a", "方法") + p() + styled("b", "引") + table
    notes = f'<w:footnote w:id="7">{p(r("注"))}</w:footnote>'
    data = package(body, styles=styles, footnotes=notes, header=f"<w:hdr>{p(r('上'))}</w:hdr>")
    document = read_document(data, "a.docx")
    assert [(document.look(n).role, document.place(n).name) for n in (1, 2, 4, 6, 7, 8)] == [
        ("body", "paragraph 1"),
        ("heading", "heading “方法”"),
        ("quotation", "“方法”, paragraph 1"),
        ("cell", "“方法”, table 1, row 1, column 2"),
        ("note", "footnote 1"),
        ("margin", "header"),
    ]
    assert (document.look(1).marks, document.look(2).level) == (((1, "1"),), 2)
    assert document.look(7).label == "1"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "damaged"),
        ("ただの文".encode(), "not a Word document"),
        (package(p(r("文")))[:-30], "damaged"),
        (package("<w:p>"), "damaged"),
        (package(p(r("&a;")), '<!DOCTYPE d [<!ENTITY a "text">]>'), "DTD"),
        (zipped({"a.txt": "文"}), "zip archive"),
        (zipped({"_rels/.rels": links({"officeDocument": "b"}), "b": "<workbook/>"}), "another"),
        (package("").replace(b"\x14\x00\x00\x00\x08\x00", b"\x14\x00\x01\x00\x08\x00"), "password"),
    ],
    ids=range(8),
)
def test_a_bad_file_gets_its_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_document(data, "a.docx")


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_XML_BYTES"])
def test_the_unpacked_size_is_limited(limit, monkeypatch):
    monkeypatch.setattr(word_package, limit, 10_000)
    with pytest.raises(UnreadableError, match=r"too large.*unpacked"):
        read_document(package(p() * 2000), "a.docx")


def test_a_flipped_byte_gives_the_same_text_or_a_message():
    data, generator = package(p(r("以外"))), random.Random(1)
    outcomes = set()
    for offset in range(len(data)):
        damaged = bytearray(data)
        damaged[offset] ^= generator.randrange(1, 256)
        try:
            outcomes.add(read_document(corrected(bytes(damaged), "以", "意"), "a.docx").text)
        except UnreadableError:
            outcomes.add("refused")
    assert outcomes == {"意外", "refused"}


def bound(text, store, path="/n:a[1]/n:title[1]", kind="<w:text/>"):
    binding = (
        f"""<w:dataBinding w:prefixMappings="xmlns:n='urn:n'" w:xpath="{path}" """
        f'w:storeItemID="{store}"/>'
    )
    content = f"<w:sdtContent>{r(text)}</w:sdtContent>"
    return p(r("題:"), f"<w:sdt><w:sdtPr>{binding}{kind}</w:sdtPr>{content}</w:sdt>")


@pytest.mark.parametrize(
    ("store", "part"),
    [("{6C3C8BC8-F283-45AE-878A-BAB7291924A1}", "core.xml"), ("{ab}", "word/item.xml")],
)
def test_a_correction_reaches_a_bound_control_s_store_and_its_twin(store, part):
    parts = unzipped(package(bound("感心", store) * 2))
    parts |= {
        "_rels/.rels": links(
            {"officeDocument": "word/document2.xml", "core-properties": "core.xml"}
        ),
        "word/_rels/document2.xml.rels": links({"customXml": "item.xml"}),
        "word/_rels/item.xml.rels": links({"customXmlProps": "props.xml"}),
        "word/props.xml": '<item xmlns:d="urn:d" d:itemID="{AB}"/>',
        part: '<a xmlns="urn:n"><title>感心</title></a>',
    }
    saved = read_document(zipped(parts), "a.docx").to_bytes("題:関心\n題:感心")
    assert "<title>関心</title>" in unzipped(saved)[part].decode()
    assert read_document(saved, "a.docx").text == "題:関心\n題:関心"


def test_a_corrected_control_whose_store_cannot_be_written_is_unbound():
    document = read_document(package(bound("感心", "{1}") + bound("感心", "{2}")), "a.docx")
    saved = unzipped(document.to_bytes("題:関心\n題:感心"))["word/document2.xml"].decode()
    assert ("{1}" in saved, "{2}" in saved) == (False, True)


def test_parts_that_are_not_read_are_named_if_they_may_hold_prose():
    kinds = {"aFChunk": "", "chart": "売上", "diagramData": "健康に感心がある"}
    parts = unzipped(package("".join(f'{p(r("本文"))}<w:x w:id="{kind}"/>' for kind in kinds)))
    rows = (f'<Relationship Id="{kind}" Type="x/{kind}" Target="{kind}"/>' for kind in kinds)
    parts["word/_rels/document2.xml.rels"] = f"<Relationships>{''.join(rows)}</Relationships>"
    parts |= {f"word/{kind}": f"<a><t>{text}</t></a>" for kind, text in kinds.items()}
    assert read_document(zipped(parts), "a.docx").unread == (
        "An inserted file was not checked (paragraph 1).",
        "A SmartArt diagram was not checked (paragraph 3).",
    )
