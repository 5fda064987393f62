import ast
import copy
import string
import tomllib
from collections import defaultdict
from pathlib import Path

import pytest

import kakiwake
from kakiwake.errors import KakiwakeError
from kakiwake.messages import CATALOGUE, Message, in_japanese, one_a_line

ENGINE = Path(kakiwake.__file__).parent
FOR_DEVELOPERS = {"lab", "align"}


def calls():
    """Each call of a name, with its package. The modules at the top count as "kakiwake"."""
    for path in sorted(ENGINE.rglob("*.py")):
        first, *rest = path.relative_to(ENGINE).parts
        if first not in {*FOR_DEVELOPERS, "messages.py"}:
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                    yield first if rest else "kakiwake", f"{path}:{node.lineno}", node


def placeholders(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name is not None}


@pytest.fixture(scope="module")
def catalogue():
    return {path.stem: tomllib.loads(path.read_text("utf-8")) for path in CATALOGUE.iterdir()}


def test_each_package_s_file_holds_its_messages_and_no_others(catalogue):
    written = defaultdict(set)
    for package, place, call in calls():
        if call.func.id == "Message":
            template = call.args[0]
            assert isinstance(template, ast.Constant), f"{place}: the template is not a literal"
            if call.keywords:
                assert {each.arg for each in call.keywords} == placeholders(template.value), place
            written[package].add(template.value)
    assert {package: set(entries) for package, entries in catalogue.items()} == written


def test_the_japanese_has_the_same_placeholders_and_is_the_same_in_every_file(catalogue):
    seen = {}
    for entries in catalogue.values():
        for english, japanese in entries.items():
            assert placeholders(japanese) == placeholders(english), english
            assert seen.setdefault(english, japanese) == japanese


def test_no_error_for_writers_is_a_plain_string():
    plain = [
        place
        for package, place, call in calls()
        if call.func.id in {"KakiwakeError", "SetupNeededError", "StorageError"}
        and isinstance(call.args[0], ast.Constant | ast.JoinedStr)
        and package != "cli"
    ]
    assert plain == []


def test_values_that_are_messages_or_errors_are_translated_and_others_are_not():
    cause = KakiwakeError(Message("No space left on device"))
    message = Message("Cannot save {path}: {cause}.", path="Checking {x}", cause=cause)
    assert str(KakiwakeError(message)) == "Cannot save Checking {x}: No space left on device."
    japanese = "Checking {x} を保存できません。ディスクの空き容量が足りません。"
    assert in_japanese(KakiwakeError(message)) == in_japanese(copy.deepcopy(message)) == japanese


def test_plain_strings_stay_as_they_are():
    assert in_japanese(one_a_line(["Checking", Message("Checking")])) == (
        "Checking\nチェックしています"
    )
    assert in_japanese(ValueError("{broken")) == "{broken"
