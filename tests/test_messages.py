import ast
import copy
import string
import tomllib
from collections import defaultdict
from pathlib import Path

import pytest
from typer.main import get_command

import kakiwake
from kakiwake.cli import DEVELOPERS_COMMANDS
from kakiwake.cli.app import app
from kakiwake.cli.help import Command, Group
from kakiwake.errors import KakiwakeError
from kakiwake.messages import CATALOGUE, Message, in_japanese, one_a_line

ENGINE = Path(kakiwake.__file__).parent
FOR_DEVELOPERS = ("lab/", "align/", *(f"cli/{name}" for name in DEVELOPERS_COMMANDS))


def calls():
    """Each call of a name, with its package. The modules at the top count as "kakiwake"."""
    for path in sorted(ENGINE.rglob("*.py")):
        first, *rest = path.relative_to(ENGINE).parts
        if not path.relative_to(ENGINE).as_posix().startswith((*FOR_DEVELOPERS, "messages.py")):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                    yield first if rest else "kakiwake", f"{path}:{node.lineno}", node


def help_texts(command):
    """A developer's command has only its line in the list of commands translated."""
    yield command.help
    if command.name not in DEVELOPERS_COMMANDS:
        assert isinstance(command, Command | Group), f"give {command.name} a `cls` from cli/help.py"
        yield from (parameter.help for parameter in command.params)
        for each in getattr(command, "commands", {}).values():
            yield from help_texts(each)


def placeholders(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name is not None}


@pytest.fixture(scope="module")
def catalogue():
    return {path.stem: tomllib.loads(path.read_text("utf-8")) for path in CATALOGUE.iterdir()}


def test_each_package_s_file_holds_its_messages_and_no_others(catalogue):
    written = defaultdict(set, help=set(filter(None, help_texts(get_command(app)))))
    for package, place, call in calls():
        if call.func.id == "Message":
            template = call.args[0]
            assert isinstance(template, ast.Constant), f"{place}: the template is not a literal"
            if call.keywords:
                assert {each.arg for each in call.keywords} == placeholders(template.value), place
            written[package].add(template.value)
    for package in written.keys() | catalogue.keys():
        assert set(catalogue.get(package, ())) == written[package], f"{package}.toml"


def test_the_japanese_has_the_same_placeholders_and_is_the_same_in_every_file(catalogue):
    seen = {}
    for entries in catalogue.values():
        for english, japanese in entries.items():
            assert placeholders(japanese) == placeholders(english), english
            assert seen.setdefault(english, japanese) == japanese


def test_no_error_for_writers_is_a_plain_string():
    plain = [
        place
        for _, place, call in calls()
        if call.func.id in {"KakiwakeError", "SetupNeededError", "StorageError"}
        and isinstance(call.args[0], ast.Constant | ast.JoinedStr)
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
