import json
import subprocess
import sys

import pytest
from lsprotocol import types
from lsprotocol.types import DiagnosticSeverity as Severity
from pygls.exceptions import JsonRpcRequestCancelled

from kakiwake.check.ignores import Ignores, Scope
from kakiwake.check.work_file import read_work_file
from kakiwake.documents.formats import FORMATS
from kakiwake.log import log_path

KAKIWAKE = [sys.executable, "-m", "kakiwake"]
MISTAKE = "健康に感心がある。"
# For each format, a mistake in its prose and one where it has none.
DRESSED = {
    "plain": "{0}\n［＃{0}］",
    "markdown": "{0}\n\n```\n{0}\n```",
    "latex": "{0}\n% {0}",
    "html": "<p>{0}</p>\n<!-- {0} -->",
    "typst": "{0}\n// {0}",
    "review": "{0}\n#@# {0}",
}


def place(diagnostic):
    start, end = diagnostic.range.start, diagnostic.range.end
    return start.line, start.character, end.character


async def test_marks_follow_the_text_and_go_with_it(start):
    editor = await start()
    editor.open("a.txt", f"{MISTAKE}\n責任を追求する。")
    likely, doubtful = await editor.shows(
        "a.txt", "感心 → 関心, 歓心 (likely", "追求 → 追及 (worth"
    )
    assert (likely.severity, doubtful.severity) == (Severity.Warning, Severity.Information)
    assert (likely.code, place(likely)) == ("homophone", (0, 3, 5))
    editor.change("a.txt", "健康に関心がある。\n\n以外と早い。")
    (mark,) = await editor.shows("a.txt", "以外")
    assert place(mark) == (2, 0, 2)
    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(editor.named("a.txt")))
    await editor.shows("a.txt")


@pytest.mark.parametrize(
    ("client", "first", "last"), [("visual-studio-code", 9, 11), ("neovim@v0.11.0", 23, 29)]
)
async def test_places_are_in_the_editor_s_units_and_lines(start, client, first, last):
    editor = await start(client)
    # Python would also end a line at the form feed and at U+2028.
    editor.open("a.txt", f"一\f二\u2028三\r\n四\r😀𠮷。。{MISTAKE}\r\n")
    (mark,) = await editor.shows("a.txt", "感心")
    assert place(mark) == (2, first, last)
    assert not await editor.actions("a.txt", 2, first - 1)
    assert await editor.actions("a.txt", 2, last)
    assert (await editor.hover("a.txt", 2, first)).range == mark.range
    assert await editor.hover("a.txt", 99, 0) is None
    assert await editor.hover("a.txt", 2, 999) is None


async def test_every_text_format_is_read_as_itself(start):
    editor = await start()
    for kind in FORMATS:
        for suffix in kind.suffixes:
            editor.open(f"章 一{suffix}", DRESSED.get(kind.markup, "").format(MISTAKE))
            await editor.shows(f"章 一{suffix}", "感心" if kind.editable else "Not checked")
    editor.open("untitled:1", DRESSED["latex"].format(MISTAKE), "latex")
    await editor.shows("untitled:1", "感心")


async def test_a_fix_keeps_the_markup_and_names_its_version(start):
    editor = await start()
    editor.open("a.md", "健康に**感**心がある。")
    await editor.shows("a.md", "感")
    actions = await editor.actions("a.md", 0, 5)
    assert "Add 感心 to this work's words" in actions
    assert [title for title, action in actions.items() if action.is_preferred] == [
        "Change 感 to 関"
    ]
    (change,) = actions["Change 感 to 関"].edit.document_changes
    (edit,) = change.edits
    assert (change.text_document.version, place(edit), edit.new_text) == (1, (0, 5, 6), "関")


async def test_an_editor_with_no_abilities_gets_plain_answers_in_its_language(start):
    editor = await start(None, locale="ja")
    editor.open("a.txt", MISTAKE)
    await editor.shows("a.txt", "感心 → 関心、歓心（誤りの可能性が高い）")
    fix = (await editor.actions("a.txt", 0, 3))["「感心」を「関心」に直す"]
    assert [edit.new_text for edit in fix.edit.changes[editor.uri("a.txt")]] == ["関心"]
    card = (await editor.hover("a.txt", 0, 3)).contents
    assert card.kind == "plaintext"
    assert card.value.startswith("感心【かんしん】 — 本文\n")
    assert "関心【かんしん】 — 候補\n" in card.value


async def test_ignores_are_shared_with_the_other_front_ends(start, tmp_path):
    editor = await start()
    editor.open("a.txt", f"{MISTAKE}\n彼に感心がない。")
    editor.open("b.txt", "彼に感心がない。以外と早い。")
    await editor.shows("a.txt", "感心", "感心")
    once = (await editor.actions("a.txt", 0, 3))["Ignore 感心 here"]
    await editor.run(once)
    await editor.shows("a.txt", "感心")
    await editor.run(once)
    await editor.until(lambda: editor.client.messages)
    assert "has moved or gone" in editor.client.messages[0].message
    await editor.run((await editor.actions("a.txt", 1, 2))["Ignore 感心 in this document"])
    await editor.shows("a.txt")
    assert [entry.scope for entry in Ignores().entries()] == [Scope.ONCE, Scope.DOCUMENT]
    await editor.shows("b.txt", "感心", "以外")
    Ignores().add(Scope.ALWAYS, "以外", 0, 2, tmp_path / "c.txt")
    await editor.shows("b.txt", "感心")
    Ignores().path.write_text("{")
    await editor.shows("b.txt", "Nothing is being ignored", "感心", "以外")


async def test_an_untitled_document_leaves_nothing_behind(start):
    editor = await start()
    editor.open("untitled:1", MISTAKE)
    await editor.shows("untitled:1", "感心")
    actions = await editor.actions("untitled:1", 0, 3)
    assert not any("work" in title for title in actions)
    await editor.run(actions["Ignore 感心 here"])
    await editor.shows("untitled:1")
    closing = types.DidCloseTextDocumentParams(editor.named("untitled:1"))
    editor.client.text_document_did_close(closing)
    await editor.until(lambda: not Ignores().entries())


async def test_the_work_s_file_is_written_and_followed(start, tmp_path):
    editor, file = await start(), tmp_path / "kakiwake.toml"
    editor.open("a.txt", MISTAKE)
    editor.open("old/b.txt", f"{MISTAKE}サーバを使う。")
    await editor.shows("a.txt", "感心")
    add = (await editor.actions("a.txt", 0, 3))["Add 感心 to this work's words"]
    await editor.run(add)
    assert read_work_file(file).words == ("感心",)
    await editor.shows("a.txt")
    await editor.shows("old/b.txt")
    file.write_text('[prefer]\n"サーバー" = ["サーバ"]', encoding="utf-8")
    await editor.shows("old/b.txt", "感心", "サーバ → サーバー (this work")
    file.write_text('exclude = ["old/"]')
    await editor.shows("old/b.txt", "Not checked: kakiwake.toml excludes")
    assert not await editor.actions("old/b.txt", 0, 3)
    file.write_text("words = [")
    await editor.shows("a.txt", "kakiwake.toml cannot be read", "感心")
    await editor.run(add)
    await editor.until(lambda: editor.client.messages)
    assert "not valid TOML" in editor.client.messages[0].message
    assert file.read_text() == "words = ["


async def test_what_was_not_checked_says_so(start):
    editor = await start()
    editor.open("a.md", f"{MISTAKE}\n\n縺薙ｌ縺ｯ縺ｪ繧薙□繧阪≧。")
    _, notice = await editor.shows("a.md", "感心", "Text that was garbled")
    assert (notice.code, notice.range.start.line) == ("unchecked", 2)
    editor.change("a.md", "Only English.")
    (notice,) = await editor.shows("a.md", "No Japanese prose")
    assert notice.severity == Severity.Hint
    editor.change("a.md", "\n")
    await editor.shows("a.md")


async def test_an_included_file_is_not_taken_for_checked(start):
    editor = await start()
    editor.open("a.tex", f"{MISTAKE}\n\n\\input{{method}}\n")
    _, notice = await editor.shows("a.tex", "感心", "method.tex is a file of its own")
    assert (notice.code, notice.severity) == ("unchecked", Severity.Hint)
    assert notice.range.start.line == 2


async def test_a_missing_model_is_reported_and_found_once_it_is_there(start, home):
    (home / "no-model").touch()
    editor = await start()
    for name in ("a.txt", "b.txt"):
        editor.open(name, MISTAKE)
        (notice,) = await editor.shows(name, "Not checked: Run `kakiwake setup`.")
    assert notice.severity == Severity.Error
    assert [each.type for each in editor.client.messages] == [types.MessageType.Error]
    assert "健康" in (await editor.hover("a.txt", 0, 0)).contents.value
    (home / "no-model").unlink()
    editor.client.text_document_did_save(types.DidSaveTextDocumentParams(editor.named("a.txt")))
    await editor.shows("a.txt", "感心")
    await editor.shows("b.txt", "感心")


async def test_a_failed_check_is_shown_and_stops_nothing_else(start):
    editor = await start()
    editor.open("a.txt", "壊れろ。")
    editor.open("b.txt", MISTAKE)
    await editor.shows("a.txt", "Not checked: Kakiwake failed unexpectedly")
    await editor.shows("b.txt", "感心")
    assert "ValueError" in log_path().read_text(encoding="utf-8")
    editor.change("a.txt", MISTAKE)
    await editor.shows("a.txt", "感心")


async def test_a_busy_model_holds_up_nothing_and_its_queue_can_be_cancelled(start, home):
    editor = await start()
    editor.open("a.txt", f"{MISTAKE}\n手が足りない。")
    await editor.shows("a.txt", "感心")
    editor.open("slow.txt", "待て。以外と早い。")
    await editor.until((home / "waiting").exists)
    assert "Change 感心 to 関心" in await editor.actions("a.txt", 0, 3)
    # The choice among the senses of 手 waits for the model, and a mark's card does not.
    params = types.HoverParams(editor.named("a.txt"), types.Position(1, 0))
    waiting = editor.client.protocol.send_request(types.TEXT_DOCUMENT_HOVER, params, msg_id="waits")
    assert "関心" in (await editor.hover("a.txt", 0, 3)).contents.value
    editor.client.cancel_request(types.CancelParams("waits"))
    await editor.until(waiting.done)
    assert isinstance(waiting.exception(), JsonRpcRequestCancelled)
    assert editor.uri("slow.txt") not in editor.client.diagnostics
    editor.change("slow.txt", "責任を追求する。")
    await editor.actions("slow.txt", 0, 0)
    (home / "go").touch()
    await editor.shows("slow.txt", "追求")


async def test_a_long_check_shows_its_findings_and_progress_so_far(start, home):
    editor = await start()
    filler = [f"これは{number}番目の、誤りのない文です。" for number in range(60)]
    lines = [MISTAKE, *filler[:30], "ゆっくり。", *filler[30:], "待て。以外と早い。"]
    editor.open("a.txt", "\n".join(lines))
    await editor.shows("a.txt", "感心")
    reports = editor.client.progress_reports
    await editor.until(lambda: any(each and each[-1].kind != "end" for each in reports.values()))
    (home / "go").touch()
    await editor.shows("a.txt", "感心", "以外")
    await editor.until(lambda: all(not each or each[-1].kind == "end" for each in reports.values()))


async def test_the_real_server_finds_what_check_finds(start, ready_home, tmp_path):
    text = f"# 題\n\n問題は**以外**と簡単だった。\n\n`{MISTAKE}`\n\n- {MISTAKE}\n\n手を洗う。\n"
    (tmp_path / "a.md").write_text(text, encoding="utf-8")
    command = [*KAKIWAKE, "check", tmp_path / "a.md", "--format", "json", "--device", "cpu"]
    rows = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)
    assert len(rows) == 2
    editor = await start(command=[*KAKIWAKE, "lsp", "--stdio", "--device", "cpu"])
    editor.open("a.md", text)
    marks = await editor.shows("a.md", *(row["word"] for row in rows))
    assert [(place(mark), list(mark.data["suggestions"])) for mark in marks] == [
        ((row["line"] - 1, row["column"] - 1, row["end_column"] - 1), row["suggestions"])
        for row in rows
    ]
    assert "In this sentence" in (await editor.hover("a.md", 8, 0)).contents.value
