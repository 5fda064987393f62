import csv
import io
import json
import os
import zipfile
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from lxml import etree, html
from typer.testing import CliRunner

from kakiwake.cli import check as command
from kakiwake.cli.app import app
from kakiwake.documents.files import open_document
from kakiwake.errors import KakiwakeError

HOSTILE = '=1+1<script>alert("x")</script>&に感心がある。'


@pytest.fixture
def run(rules, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rules.sensitivity = "normal"
    monkeypatch.setattr(command, "_load_checker", lambda *_: rules)
    Path("第1 話.txt").write_text(f"前の文。{HOSTILE}\n本をを読む。", "utf-8")
    Path("b.md").write_text("本文です。\n\n```\n\n閉じていないコードの中の文です。", "utf-8")
    return lambda *args: CliRunner().invoke(app, args, catch_exceptions=False)


def test_html_has_the_sentence_as_text_with_both_senses_and_what_was_not_checked(run):
    page = html.fromstring(run("check", ".", "--format", "html").stdout_bytes)
    assert page.xpath("//script | //*[@src or @href]") == []
    assert page.xpath("string(//article//p)") == HOSTILE
    assert page.xpath("//mark/text()") == ["感心", "をを"]
    assert page.xpath("//dt/text()") == ["感心", "関心"]
    assert "is not closed" in page.xpath("string(//li)")


def test_a_report_replaces_a_report_but_never_a_manuscript(run):
    for _ in range(2):
        assert (
            "2 findings in 2 files" in run("check", ".", "--format", "html", "-o", "r.html").stderr
        )
    with pytest.raises(KakiwakeError, match="name another file"):
        run("check", ".", "-o", "b.md")


def test_csv_has_a_bom_and_no_formula(run, japanese_locale):
    data = run("check", ".", "--format", "csv").stdout_bytes
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert [row["種類"] for row in rows] == ["同音異義語", "打ち間違い", "チェックしていない部分"]
    assert (rows[0]["文"], rows[0]["候補"]) == (f"'{HOSTILE}", "関心、歓心")


def test_sarif_gives_regions_fixes_and_notices(run):
    (found,) = json.loads(run("check", ".", "--format", "sarif").stdout)["runs"]
    slip = found["results"][1]
    place = slip["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "%E7%AC%AC1%20%E8%A9%B1.txt"
    assert [place["region"][key] for key in ("startLine", "startColumn", "endColumn")] == [2, 2, 4]
    (change,) = slip["fixes"][0]["artifactChanges"]
    assert (slip["ruleId"], change["replacements"][0]["insertedContent"]) == (
        "slip",
        {"text": "を"},
    )
    assert len(found["invocations"][0]["toolExecutionNotifications"]) == 1


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="SARIF_SCHEMA names OASIS's schema")
def test_sarif_is_valid_by_its_schema(run):
    import jsonschema

    reviewed("a.docx")
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes())
    jsonschema.validate(json.loads(run("check", ".", "--format", "sarif").stdout), schema)


def reviewed(name):
    """With a teacher's comment, insertion and deletion."""
    document = docx.Document()
    paragraph = document.add_paragraph("問題は以")
    paragraph.add_run("外と\t難しく、責任を追求し、感心がある。").bold = True
    document.add_comment(paragraph.runs[0], "先生の意見", author="先生")
    signed = f'{nsdecls("w")} w:author="先生"'
    document.add_paragraph("前")._p.extend(
        [
            parse_xml(f'<w:del {signed} w:id="1"><w:r><w:delText>旧</w:delText></w:r></w:del>'),
            parse_xml(
                f'<w:ins {signed} w:id="2"><w:r><w:t>は以外と、以外とだ。</w:t></w:r></w:ins>'
            ),
        ]
    )
    document.sections[0].header.paragraphs[0].text = "品質の保障"
    document.save(name)


def rejected(name):
    """The text and the authors of what is left, once Kakiwake's changes are rejected."""
    with zipfile.ZipFile(name) as archive:
        root = etree.fromstring(archive.read("word/document.xml"))
    ids = [each.get(qn("w:id")) for each in root.iter(qn("w:ins"), qn("w:del"))]
    assert len(set(ids)) == len(ids) and not root.findall(f".//{qn('w:ins')}/{qn('w:ins')}")
    for insertion in list(root.iter(qn("w:ins"))):
        if insertion.get(qn("w:author")) == "Kakiwake":
            insertion.getparent().remove(insertion)
    return [
        (character, [a for e in text.iterancestors() if (a := e.get(qn("w:author"))) == "先生"])
        for text in root.iter(qn("w:t"), qn("w:delText"))
        for character in text.text
    ]


def test_annotate_tracks_each_finding_and_keeps_what_was_there(run):
    reviewed("a.docx")
    assert run("annotate", "a.docx", "-o", "b.docx").exit_code == 0
    assert open_document(Path("b.docx")).text.split("\n") == [
        "問題は意外と\t難しく、責任を追及し、関心がある。",
        "前は意外と、意外とだ。",
        "品質の保証",
    ]
    assert rejected("b.docx") == rejected("a.docx")
    first, *ours = docx.Document("b.docx").comments
    assert (first.text, len(ours)) == ("先生の意見", 6)
    assert "以外：" in ours[0].text and "意外：" in ours[0].text
    assert ours[-1].text.startswith("[header]")


def test_annotate_adds_the_comments_part_and_never_overwrites_its_input(run):
    document = docx.Document()
    document.add_paragraph("本をを読む。")
    document.save("a.docx")
    run("annotate", "a.docx", "-o", "b.docx", "--author", "山田")
    assert [each.author for each in docx.Document("b.docx").comments] == ["山田"]
    for arguments in (("a.docx", "-o", "./a.docx"), ("b.md", "-o", "c.docx")):
        with pytest.raises(KakiwakeError):
            run("annotate", *arguments)
