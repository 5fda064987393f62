"""The installers, the hook and the extension each name the formats, and must keep up with them."""

import json
import plistlib
import re
from pathlib import Path

import pytest

import contents
from kakiwake.documents.formats import FORMATS, SUFFIXES
from kakiwake.server.open_document import SUFFIX_OF_LANGUAGE
from layout import PACKAGING, ROOT, VERSION

GLOBS = Path("/usr/share/mime/globs2")


@pytest.mark.skipif(not GLOBS.exists(), reason="needs shared-mime-info")
def test_the_menu_entry_offers_every_format_that_the_system_has_a_type_for():
    entry = (PACKAGING / "linux/kakiwake.desktop").read_text(encoding="utf-8")
    offered = set(re.search("(?m)^MimeType=(.*)", entry)[1].split(";"))
    globs = GLOBS.read_text(encoding="utf-8")
    for kind in FORMATS:
        known = re.findall(rf"(?m)^\d+:(.+):\*{re.escape(kind.suffixes[0])}$", globs)
        assert offered.intersection(known or ["text/plain"]), kind.name


def test_the_app_offers_every_suffix_and_claims_to_edit_no_pdf():
    types = plistlib.loads(plistlib.dumps(contents.macos_document_types()))
    roles = {
        f".{suffix}": each["CFBundleTypeRole"]
        for each in types
        for suffix in each["CFBundleTypeExtensions"]
    }
    assert roles == dict.fromkeys(SUFFIXES, "Editor") | {".pdf": "Viewer"}


def test_the_hook_takes_every_format_that_can_be_corrected():
    hook = (ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8")
    files = re.search("files: (.*)", hook)[1]
    assert {suffix for suffix in SUFFIXES if not re.search(files, f"a{suffix}")} == {".pdf"}


def test_the_extension_keeps_up_with_the_server():
    extension = json.loads((PACKAGING / "vscode/package.json").read_bytes())
    languages = [event.removeprefix("onLanguage:") for event in extension["activationEvents"]]
    suffixes = {SUFFIX_OF_LANGUAGE.get(language, ".txt") for language in languages}
    assert suffixes == {kind.suffixes[0] for kind in FORMATS if kind.editable}
    assert extension["version"] == VERSION
